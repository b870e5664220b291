import { generateKeyPairSync, sign, X509Certificate } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { createProject, numbersEval } from './support/project'

/** One DER value. */
function der(tag: number, ...parts: (Buffer | string)[]): Buffer {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)))
  const { length } = body
  const size = length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255]
  return Buffer.concat([Buffer.from([tag, ...size]), body])
}

/** For 127.0.0.1. Node can read a certificate but not make one, and a stored key would trip secret scanners. */
function selfSigned(): { key: string; cert: string } {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519')
  const sequence = (...parts: Buffer[]) => der(0x30, ...parts)
  const bytes = (tag: number, hex: string) => der(tag, Buffer.from(hex, 'hex'))
  const ed25519 = sequence(bytes(6, '2b6570'))
  const name = sequence(der(0x31, sequence(bytes(6, '550403'), der(12, 'collector'))))
  const validity = sequence(der(0x17, '200101000000Z'), der(0x18, '99991231235959Z'))
  const altName = sequence(bytes(6, '551d11'), der(4, sequence(bytes(0x87, '7f000001'))))
  const [version, serial] = [der(0xa0, bytes(2, '02')), bytes(2, '01')]
  const subjectKey = publicKey.export({ type: 'spki', format: 'der' })
  const signed = sequence(
    version,
    serial,
    ed25519,
    name,
    validity,
    name,
    subjectKey,
    der(0xa3, sequence(altName)),
  )
  return {
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }) as string,
    cert: new X509Certificate(
      sequence(signed, ed25519, der(3, '\0', sign(null, signed, privateKey))),
    ).toString(),
  }
}

test('the certificate variables reach a collector that asks for mutual TLS, and OTEL_CONFIG_FILE has no effect', async () => {
  const [collector, client] = [selfSigned(), selfSigned()]
  const received: string[] = []
  const server = createServer(
    { ...collector, ca: client.cert, requestCert: true },
    async (request, response) => {
      received.push(await text(request))
      response.end()
    },
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  await using project = await createProject({
    'a.eval.ts': numbersEval(1),
    'collector.pem': collector.cert,
    'client.pem': client.cert,
    'client.key': client.key,
    'otel.yaml': 'file_format: "1.0"\ndisabled: true',
  })
  const { stderr } = await project.cli(['run'], {
    env: {
      OTEL_EXPORTER_OTLP_ENDPOINT: `https://127.0.0.1:${(server.address() as AddressInfo).port}`,
      OTEL_EXPORTER_OTLP_CERTIFICATE: 'collector.pem',
      OTEL_EXPORTER_OTLP_CLIENT_CERTIFICATE: 'client.pem',
      OTEL_EXPORTER_OTLP_CLIENT_KEY: 'client.key',
      OTEL_CONFIG_FILE: 'otel.yaml',
    },
  })

  expect(stderr).toBe('')
  expect(received.join()).toContain('evaluate numbers')
})
