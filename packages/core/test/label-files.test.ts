import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { formatSheet, LabelStore, opinionsOf, Sheet } from '../src/files/labels'
import { isSameCell } from '../src/files/labels/same-cell'
import { outputsOf } from './support/labelled-outputs'

const folder = mkdtempSync(path.join(tmpdir(), 'labels-'))
afterAll(() => rmSync(folder, { recursive: true }))

describe('the store', async () => {
  const outputs = await outputsOf({ count: 2 })
  const subject = outputs.subjectOf(outputs.byId.values().next().value, 'run')
  const answer = { label: 'pass', by: 'a', blind: true } as const
  function open() {
    const store = new LabelStore(mkdtempSync(path.join(folder, 'project-')))
    const files = () =>
      readdirSync(store.root, { recursive: true, encoding: 'utf8' })
        .filter((name) => name.endsWith('.json'))
        .map((name) => path.join(store.root, name))
    return { store, files }
  }

  test.each([
    [(text) => text.replace('bad 0', 'good 0'), 'no longer holds the case and output that were labelled'],
    [(text) => text.slice(0, 40), 'is cut short'],
    [(text) => `<<<<<<< HEAD\n${text}`, 'merge-conflict markers at line 1'],
    [(text) => text.replace('"pass"', '"ok"'), 'is damaged at "label"'],
    [(text) => text.replace('"formatVersion": 1', '"formatVersion": 2'), 'Upgrade evals-runner'],
  ])('names a file that it cannot trust: %#', (edit, message) => {
    const { store, files } = open()
    store.add(subject, answer)
    writeFileSync(files()[0], edit(readFileSync(files()[0], 'utf8')))

    expect(store.named('e')).toEqual({ records: [], unreadable: [expect.stringContaining(message)] })
  })

  test('labels follow a moved eval file, and are not shared with a namesake', () => {
    const { store } = open()
    store.add({ ...subject, evaluation: { file: 'old.eval.ts', name: 'e' } }, answer)
    expect(store.of({ file: 'new.eval.ts', name: 'e' }).records).toHaveLength(1)
    writeFileSync(path.join(store.root, 'old.eval.ts'), '')
    expect(store.of({ file: 'new.eval.ts', name: 'e' }).records).toEqual([])
  })

  test('a later answer wins over one from a clock that is ahead', () => {
    const { store, files } = open()
    store.add(subject, answer)
    writeFileSync(files()[0], readFileSync(files()[0], 'utf8').replace(/"at": "\d{4}/, '"at": "2999'))
    store.add(subject, { ...answer, label: 'fail' })

    expect(opinionsOf(store.named('e').records).get(subject.id).label).toBe('fail')
  })
})

describe('a spreadsheet', async () => {
  const texts = [
    '=SUM(A1)',
    'two\nlines, "quoted"',
    '007',
    '1/2',
    'Grüße',
    'true',
    'x'.repeat(40_000),
    'nul\0',
  ]
  const outputs = await outputsOf({ count: texts.length, task: (n) => texts[n] })
  const subjects = [...outputs.byId.values()].map((output) => outputs.subjectOf(output, 'run'))
  const ids = subjects.map(({ id }) => id)
  const exported = formatSheet(subjects, 'a.csv')
  function read(text: string) {
    const file = path.join(folder, 'sheet.csv')
    writeFileSync(file, text)
    const matched = new Sheet(file).match(new Map(subjects.map((each) => [each.id, each])))
    return matched.map(([{ label, note }, { output }]) => [output, label, note])
  }

  test('runs no formula, fits its cells, and comes back whole', () => {
    expect(exported.startsWith(`\ufeffid,input,output,label,note\n${ids[0]},0,'=SUM(A1),,\n`)).toBe(true)
    expect(exported.length).toBeLessThan(32_767)
    expect(read(exported.replaceAll(',,\n', ',pass,\n'))).toEqual(texts.map((text) => [text, 'pass', '']))
  })

  test('is read as Excel saves it, with what it rewrites', () => {
    const rows = [
      'Batch 3;;;;',
      'Note;ID;Output;Label;',
      `"a;\r\nb";${ids[1]};"two\r\nlines, ""quoted""";FAIL ;`,
      ';;;;',
      `;${ids[2]};7;Pass;`,
      `;${ids[3]};02. Jan;y;`,
      `;${ids[5]};WAHR;0;`,
      `;${ids[0]};#NAME?;f;`,
      `;${ids[4]};Grüße;;`,
    ]

    expect(read(rows.join('\r\n'))).toEqual([
      [texts[1], 'fail', 'a;\nb'],
      ['007', 'pass', ''],
      ['1/2', 'pass', ''],
      ['true', 'fail', ''],
      ['=SUM(A1)', 'fail', ''],
    ])
  })

  test.each([
    [`id,output,label\n${ids[4]},Hello,pass`, /csv:2: The output is .Hello., but that of out-/],
    [`id,output,label\n${ids[2]},1/2,pass`, /csv:2: The output is .1\/2./],
    [`id,label\n${ids[0]},pass\n${ids[1]},maybe`, /csv:3: The label is .maybe./],
    [`id,label\n${ids[0]},pass\n${ids[0]},fail`, /csv:3: .* is on line 2 too/],
    ['id,label\nout-1,pass', /csv:2: No export or stored run here has the id/],
    ['input,label\na,pass', /needs one column "id"/],
  ])('is refused whole if a row does not fit: %#', (text, message) => {
    expect(() => read(text)).toThrow(message)
  })
})

test.each([
  ['1.50', '1,5', true],
  ['1,234', '1234', true],
  ['12345678901234567', '1.23457E+16', true],
  ['2027-03-01', '01.03.2027', true],
  ['March 3, 2027', '03-Mar-27', true],
  ['41', '42', false],
  ['1000001', '1000002', false],
  ['1.5', '15', false],
  ['Order 12 has shipped', 'Order 12 is late', false],
  ['- milk', '- bread', false],
])('a cell %s that comes back as %s is the same: %s', (exported, saved, isSame) => {
  expect(isSameCell(exported, saved, new Set())).toBe(isSame)
})
