// A bundler may have moved this code anywhere, and may have left it no `import.meta`.

export const isOwnFile = (file: string): boolean => /[\\/]dist[\\/]online(?:-\w+)*\.js$/.test(file)

/** A server's source is not read, and not sent to a sink. */
export const codeFrames = (): undefined => undefined
