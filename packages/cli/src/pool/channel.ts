// Lines of text from a worker thread to the host, through shared memory. A line is safe once it is
// written, even if the thread then never yields, and it costs far less than a message of its own.

const CAPACITY = 1 << 20
const HEADER_BYTES = 8
const NEWLINE = 0x0a
/** The count of bytes written and of bytes read. Both wrap around together. */
const [WRITTEN, READ] = [0, 1]

export type Channel = SharedArrayBuffer

export function createChannel(): Channel {
  return new SharedArrayBuffer(HEADER_BYTES + CAPACITY)
}

function viewsOf(channel: Channel): [counts: Int32Array, ring: Buffer] {
  return [new Int32Array(channel, 0, 2), Buffer.from(channel, HEADER_BYTES)]
}

/** When the ring is full it calls `wake` and waits for the reader, so that no backlog can fill the memory. */
export function channelWriter(channel: Channel, wake: () => void): (line: string) => void {
  const [counts, ring] = viewsOf(channel)
  let written = 0
  const roomAfter = (read: number): number =>
    Math.min(CAPACITY - ((written - read) | 0), CAPACITY - (written & (CAPACITY - 1)))
  const publish = (bytes: number): number => Atomics.store(counts, WRITTEN, (written = (written + bytes) | 0))

  return (line) => {
    // No character takes more than three bytes for each of its code units.
    if (line.length * 3 < roomAfter(Atomics.load(counts, READ))) {
      const start = written & (CAPACITY - 1)
      const length = ring.write(line, start)
      ring[start + length] = NEWLINE
      return void publish(length + 1)
    }
    for (let rest = Buffer.from(`${line}\n`); rest.length > 0;) {
      const read = Atomics.load(counts, READ)
      const copied = rest.copy(ring, written & (CAPACITY - 1), 0, roomAfter(read))
      publish(copied)
      rest = rest.subarray(copied)
      if (copied > 0) continue
      wake()
      Atomics.wait(counts, READ, read)
    }
  }
}

/** Gives a function that hands on every whole line written so far. */
export function channelReader(channel: Channel, onLine: (line: string) => void): () => void {
  const [counts, ring] = viewsOf(channel)
  let read = 0
  /** Copies of the pieces of a line whose end has not come yet. */
  const begun: Buffer[] = []

  function linesIn(bytes: Buffer): string[] {
    const lines: string[] = []
    let from = 0
    for (let end; (end = bytes.indexOf(NEWLINE, from)) >= 0; from = end + 1) {
      if (begun.length === 0) lines.push(bytes.toString('utf8', from, end))
      else lines.push(Buffer.concat([...begun.splice(0), bytes.subarray(from, end)]).toString())
    }
    if (from < bytes.length) begun.push(Buffer.from(bytes.subarray(from)))
    return lines
  }

  return () => {
    for (const written = Atomics.load(counts, WRITTEN); read !== written;) {
      const start = read & (CAPACITY - 1)
      const length = Math.min((written - read) | 0, CAPACITY - start)
      const lines = linesIn(ring.subarray(start, start + length))
      Atomics.store(counts, READ, (read = (read + length) | 0))
      Atomics.notify(counts, READ)
      for (const line of lines) onLine(line)
    }
  }
}
