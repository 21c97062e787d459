import type { Readable } from 'node:stream'
import { EDGE_LIMITS } from '@dueq/core/limits.ts'
import type { PushOptions } from 'dueq'
import type { Arguments } from '../arguments.ts'
import type { Command } from '../command.ts'
import { withQueue } from '../edge.ts'
import { misuse } from '../failure.ts'
import { toText, withInput } from '../input.ts'
import { type Format, formatOf, parseJson } from '../items.ts'
import { confirm, jobsText } from '../output.ts'
import { pushLines } from './push-lines.ts'

const { itemBytes } = EDGE_LIMITS

export const push: Command = {
  usage: 'QUEUE [ITEM | --file FILE] [OPTIONS]',
  summary: 'Add a job, and print its id',
  details:
    'The item is JSON, unless you say --text or --bytes. With no ITEM or FILE, it is read\nfrom standard input.',
  operands: 2,
  options: {
    file: { value: 'FILE', help: 'Read the item from this file' },
    text: { help: 'The item is a string' },
    bytes: { help: 'The item is the input as it is, in a Uint8Array' },
    lines: { help: 'Each line of the input is an item' },
    eta: { value: 'TIME', help: "When it is due, such as 'tomorrow 9am'" },
    'time-zone': {
      value: 'ZONE',
      help: "The zone of --eta and --expires (default: this machine's)",
    },
    delay: { value: 'DURATION', help: 'How long from now it is due' },
    priority: { value: 'N', help: 'Lower goes first (default 100)' },
    name: { value: 'NAME', help: 'The kind of job' },
    key: { value: 'KEY', help: 'Add nothing while a job with this key is unfinished' },
    replace: { help: 'With --key: replace that job' },
    'max-delay': {
      value: 'DURATION',
      help: 'With --replace: put the job off by no more than this',
    },
    remember: { value: 'DURATION', help: 'With --key: also for this long after it is done' },
    group: { value: 'GROUP', help: 'Jobs of a group run one at a time' },
    'in-order': { help: 'With --group: later jobs wait for this one, even if it is delayed' },
    after: { value: 'ID', repeats: true, help: 'A job that must be done first' },
    expires: { value: 'TIME', help: 'Start no attempt after this time, or after this long' },
    'max-attempts': { value: 'N', help: 'Default 120; may be Infinity' },
    backoff: { value: 'DURATION', help: 'A fixed pause between attempts' },
  },
  run: (args) =>
    withQueue(args, async (queue) => {
      const format = formatOf(args)
      const options = pushOptionsOf(args)
      const [, given] = args.operands
      checkEncoding([given, options.name, options.key, options.group])
      const file = given === '-' ? given : args.text('file')
      const isInline = given !== undefined && given !== '-'
      if (given !== undefined && args.flag('file'))
        throw misuse('Give an item or --file, not both.')
      if (isInline && (args.flag('lines') || format === 'bytes')) {
        throw misuse('--lines and --bytes read --file or standard input, not an argument.')
      }
      if (args.flag('lines')) {
        args.atMostOne('lines', 'bytes')
        // Every line would get the same key, and all but one would be dropped.
        args.atMostOne('lines', 'key')
        const pushed = await withInput(file, (input) => pushLines(queue, input, format, options))
        return confirm(args, { pushed }, `Pushed ${jobsText(pushed)}.`)
      }
      const inline = (text: string) =>
        format === 'text'
          ? text
          : parseJson(text, 'The item', 'For a file, use --file. For plain text, add --text.')
      const item = isInline
        ? inline(given)
        : await withInput(file, (input) => readItem(input, format))
      const id = await queue.push(item, options)
      return confirm(args, { id }, id)
    }),
}

function pushOptionsOf(args: Arguments): PushOptions {
  args.needs('time-zone', 'eta', 'expires')
  const isEndless = /^infinity$/i.test(args.text('max-attempts')?.trim() ?? '')
  return {
    eta: args.time('eta'),
    timeZone: args.text('time-zone'),
    delay: args.duration('delay'),
    priority: args.integer('priority', -Infinity),
    name: args.text('name'),
    key: args.text('key'),
    replace: args.flag('replace') || undefined,
    maxDelay: args.duration('max-delay'),
    remember: args.duration('remember'),
    group: args.text('group'),
    inOrder: args.flag('in-order') || undefined,
    after: args.all('after'),
    expires: args.time('expires'),
    maxAttempts: isEndless ? Infinity : args.integer('max-attempts'),
    backoff: args.duration('backoff'),
  }
}

/** Node has already put U+FFFD in place of an argument's bytes that are not UTF-8. */
function checkEncoding(words: (string | undefined)[]): void {
  const spoilt = words.find((word) => word?.includes('\ufffd'))
  if (spoilt === undefined) return
  throw misuse(
    `The argument "${spoilt}" is not UTF-8. Convert it, or pipe the item in as it is with --bytes.`,
  )
}

async function readItem(input: Readable, format: Format): Promise<unknown> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of input) {
    size += chunk.length
    if (size > itemBytes) throw misuse(`An item holds at most ${itemBytes / 2 ** 20} MiB.`)
    chunks.push(chunk)
  }
  // More likely a pipe whose writer failed than an empty item.
  if (size === 0)
    throw misuse('The input is empty, so nothing was pushed. Give the queue first, then the item.')
  const bytes = new Uint8Array(Buffer.concat(chunks))
  if (format === 'bytes') return bytes
  const text = toText(bytes)
  if (format === 'text') return text.replace(/\r?\n$/, '')
  return parseJson(text, 'The input', 'For one job a line, add --lines; for plain text, --text.')
}
