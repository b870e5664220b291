import { parseExpressionAt, type AnyNode, type CallExpression, type Function as FunctionNode } from 'acorn'
import { scopesOf } from '../../../base/values/hidden-state'

/** It ends the search in a helper that calls itself. */
const MAX_DEPTH = 5

/** A function's syntax tree, and those of the helpers that it calls. */
export class FunctionSource {
  #scopes: object[] | undefined

  /** `undefined` for a bound or native function, and for what is no function. */
  static of(code: unknown, depth = 0): FunctionSource | undefined {
    if (typeof code !== 'function' || depth > MAX_DEPTH) return undefined
    const text = String(code)
    const node = parseFunction(text) ?? parseFunction(`{${text}}`)
    return node && new FunctionSource(code, node, depth)
  }

  private constructor(
    readonly code: object,
    readonly node: AnyNode & FunctionNode,
    readonly depth: number,
  ) {}

  /** The function that a name such as `isValid` or `rules.isValid` stands for, if it comes from outside this one. */
  helper(name: AnyNode): FunctionSource | undefined {
    try {
      return FunctionSource.of(this.#valueOf(name), this.depth + 1)
    } catch {
      // A getter on a path that the check never took, or an inspector that Node's permissions forbid.
      return undefined
    }
  }

  #valueOf(node: AnyNode | undefined): unknown {
    // A compiler writes the call of an import as `(0, module.name)()`.
    if (node?.type === 'SequenceExpression') return this.#valueOf(node.expressions.at(-1))
    if (node?.type === 'MemberExpression') {
      const key = keyOf(node)
      return key && Reflect.get(Object(this.#valueOf(node.object)) as object, key)
    }
    if (node?.type !== 'Identifier' || this.#declares(node.name)) return undefined
    const scope = (this.#scopes ??= scopesOf(this.code) ?? []).find((each) => Object.hasOwn(each, node.name))
    return scope && Reflect.get(scope, node.name)
  }

  #declares(name: string): boolean {
    return nodesIn(this.node)
      .flatMap((node) =>
        ['id', 'param', 'params'].flatMap((key) => (Reflect.get(node, key) ?? []) as AnyNode),
      )
      .flatMap((pattern) => nodesIn(pattern))
      .some((node) => node.type === 'Identifier' && node.name === name)
  }
}

/** A method is parsed as the one property of an object. */
function parseFunction(text: string): (AnyNode & FunctionNode) | undefined {
  try {
    const node = parseExpressionAt(text, 0, {
      ecmaVersion: 'latest',
      allowImportExportEverywhere: true,
      checkPrivateFields: false,
    })
    const [method] = node.type === 'ObjectExpression' ? node.properties : []
    const found = method?.type === 'Property' ? method.value : node
    return isFunction(found) ? found : undefined
  } catch {
    return undefined
  }
}

export const isFunction = (node: AnyNode): node is AnyNode & FunctionNode => node.type.includes('Function')

/** A node and all within it, less the nodes that are skipped and their insides. */
export function nodesIn(node: AnyNode, skip?: (child: AnyNode) => boolean): AnyNode[] {
  const children = (Object.values(node) as unknown[])
    .flat()
    .filter((child): child is AnyNode => typeof (child as AnyNode | null)?.type === 'string')
  return [node, ...children.flatMap((child) => (skip?.(child) ? [] : nodesIn(child, skip)))]
}

/** The `b` of `a.b`. */
export function keyOf(node: AnyNode): string | undefined {
  return node.type === 'MemberExpression' && !node.computed && node.property.type === 'Identifier'
    ? node.property.name
    : undefined
}

export const calls = ({ callee }: CallExpression, methods: RegExp): boolean =>
  methods.test(keyOf(callee) ?? '')
