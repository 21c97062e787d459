import { rememberLast, sortable } from '../storage/record.ts'

// A block holds one mark for each of 256 ids that one engine made in a row. It is stored in
// run-length encoding: `ddd..c` is `d3.2c`.

/** An id that an engine made: a number of 8 digits in base 36, and that engine's suffix. */
const MADE_ID = /^[0-9a-z]{20}$/
const NUMBER_CHARS = 8
const BLOCK_IDS = 256

/** By character code. */
export type Marks = Uint8Array

export const MARKS = { none: 46, done: 100, cancelled: 99 } as const

const blockKey = rememberLast((block) => sortable(block, 7))

/** `undefined` for an id of any other form, such as one from a file that someone wrote. */
export function placeOf(id: string): [blockKey: string, at: number] | undefined {
  if (!MADE_ID.test(id)) return undefined
  const number = Number.parseInt(id.slice(0, NUMBER_CHARS), 36)
  return [blockKey(Math.floor(number / BLOCK_IDS)) + id.slice(NUMBER_CHARS), number % BLOCK_IDS]
}

export function pack(marks: Marks): string {
  let text = ''
  for (let start = 0, end = 1; start < BLOCK_IDS; end++) {
    if (marks[end] === marks[start]) continue
    text += String.fromCharCode(marks[start] as number) + (end - start > 1 ? end - start : '')
    start = end
  }
  return text
}

export function unpack(text = ''): Marks {
  const marks = new Uint8Array(BLOCK_IDS).fill(MARKS.none)
  let start = 0
  for (const run of text.match(/\D\d*/g) ?? []) {
    const end = start + (Number(run.slice(1)) || 1)
    marks.fill(run.charCodeAt(0), start, end)
    start = end
  }
  return marks
}
