import { QueueError } from '@dueq/core/errors.ts'
import { stderr, stdout } from './descriptor.ts'
import { EXIT, Failure } from './failure.ts'

/** What a terminal acts on: control characters, and those that break or reorder a line. */
const UNPRINTABLE = /[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu
/** Anything shorter would be found in ordinary words. */
const SHORTEST_SECRET = 4

/** Standard output cannot take more, as when its disk is full or its reader has ended. */
export class OutputError extends Failure {
  readonly isBrokenPipe: boolean

  constructor(cause: NodeJS.ErrnoException) {
    super(EXIT.failed, `Could not write to standard output: ${cause.message}.`)
    this.isBrokenPipe = cause.code === 'EPIPE'
  }
}

/** The escapes are JSON's, so JSON stays valid and equal. */
export function printable(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

/** Text of several lines: as it is for a file or a pipe, and made harmless for a terminal. */
export function forOutput(text: string): string {
  return stdout.isTerminal ? text.replace(/[^\t\n]+/g, printable) : text
}

export function withoutToken(text: string): string {
  // A line at a time, since an error may quote a malformed token in part.
  const parts = process.env.DUEQ_TOKEN?.split(/[\r\n]/).map((part) => part.trim()) ?? []
  return parts
    .filter((part) => part.length >= SHORTEST_SECRET)
    .reduce((hidden, part) => hidden.replaceAll(part, '[token]'), text)
}

/** Resolves once the system has taken the data. */
export function write(data: string | Uint8Array): Promise<void> {
  return stdout.write(data).catch((error) => {
    throw new OutputError(error)
  })
}

export function print(text: string): Promise<void> {
  return write(`${text}\n`)
}

export function printJson(value: unknown): Promise<void> {
  return print(printable(JSON.stringify(value)))
}

/** Prints `value` for `--json`, and otherwise a sentence. */
export function answer(
  args: { flag(name: 'json'): boolean },
  value: unknown,
  sentence: string,
): Promise<void> {
  return args.flag('json') ? printJson(value) : print(printable(sentence))
}

/** The `answer` of a command that changed something, which must not look as if it had not. */
export function confirm(...[args, value, sentence]: Parameters<typeof answer>): Promise<void> {
  return answer(args, value, sentence).catch((error) => {
    throw new Failure(EXIT.failed, `${error.message} The command did take effect: ${sentence}`)
  })
}

/** Writes to standard error. If that fails, there is nowhere left to say so. */
export function writeError(text: string): Promise<void> {
  return stderr.write(text).catch(() => {})
}

/** One line for the person watching, on standard error. */
export function tell(text: string): Promise<void> {
  return writeError(`${printable(withoutToken(text))}\n`)
}

/** Tells of an error, as JSON for `--json`. */
export function tellError(error: unknown, text: string, isJson: boolean): Promise<void> {
  // The client names its option `url`, which has other names here.
  const message = text.replace(/\b(Check|begin) url\b/, '$1 DUEQ_URL or --url')
  const code = error instanceof QueueError ? error.code : undefined
  return tell(isJson ? JSON.stringify({ error: { code, message } }) : `dueq: ${message}`)
}

/** Lines up rows in columns. */
export function table(rows: string[][]): string {
  const cells = rows.map((row) => row.map((cell) => printable(withoutToken(cell))))
  const widths: number[] = []
  for (const row of cells) {
    for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, cell.length)
  }
  const line = (row: string[]): string =>
    row
      .map((cell, at) => cell.padEnd(widths[at] as number))
      .join('  ')
      .trimEnd()
  return cells.map(line).join('\n')
}

export function jobsText(count: number): string {
  return `${count.toLocaleString('en')} ${count === 1 ? 'job' : 'jobs'}`
}
