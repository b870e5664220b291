import fc from 'fast-check'
import { expect, test } from 'vitest'
import { channelReader, channelWriter, createChannel } from '../src/pool/channel'

test('lines arrive whole and in order, wherever the ring cuts them', () => {
  const piece = fc.constantFrom('a', 'é', '語', '🙂', 'a🙂é')
  const times = fc.oneof(fc.nat(3), fc.nat(400_000))
  fc.assert(
    fc.property(fc.array(fc.tuple(piece, times), { minLength: 8, maxLength: 16 }), (parts) => {
      const lines = parts.map(([text, count]) => text.repeat(count))
      const channel = createChannel()
      const received = []
      const read = channelReader(channel, (line) => received.push(line))
      lines.forEach(channelWriter(channel, read))
      read()

      expect(received.map((line, index) => line === lines[index])).toEqual(lines.map(() => true))
    }),
    { seed: 1, numRuns: 10 },
  )
})
