/** A server's globals are left alone. */
export function holdPatches(): () => void {
  return () => {}
}
