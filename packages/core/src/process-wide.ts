/**
 * One value for every copy of this package in a thread. A CommonJS helper or a second install
 * would otherwise record its metrics and evaluations where nothing reads them.
 */
export function processWide<T>(name: string, create: () => T): T {
  const holder = globalThis as Record<symbol, T | undefined>
  return (holder[Symbol.for(`evals-runner.${name}`)] ??= create())
}
