import { messageOf } from '@dueq/core/errors.ts'
import { DEFAULT_LEASE_MS } from '@dueq/core/limits.ts'
import type { Lease, Queue } from 'dueq'
import type { Command } from '../command.ts'
import { stderr, stdout } from '../descriptor.ts'
import { withQueue } from '../edge.ts'
import { EXIT, exitCodeOf, Failure, misuse } from '../failure.ts'
import { explainMisfit, type Format, formatOf, render } from '../items.ts'
import { forOutput, tell } from '../output.ts'
import { isOutputDiscarded, isOutputFile, syncOutput, writeOrUndo } from '../output-file.ts'
import { interruptible, unlessAborted } from '../signals.ts'

const LEASES_AT_ONCE = 100

export const pop: Command = {
  usage: 'QUEUE [--count N] [--wait DURATION]',
  summary: 'Print the next due item, and remove it',
  details:
    'Each item is one line of JSON. A job is removed only after its item has been written;\n' +
    'one that cannot be written stays in its place. Exits with 3 if none is due.',
  operands: 1,
  options: {
    count: { value: 'N', help: 'Up to this many items' },
    wait: { value: 'DURATION', help: 'Wait this long for the first' },
    name: { value: 'NAME', repeats: true, help: 'Only jobs with this name' },
    text: { help: 'Print a string item as it is, and a line break' },
    bytes: { help: 'Write one binary item as it is' },
    force: { help: 'Pop even though the output is closed or thrown away' },
  },
  async run(args) {
    const format = formatOf(args)
    const count = args.integer('count') ?? 1
    let wait = args.duration('wait') ?? 0
    args.atMostOne('text', 'bytes', 'json')
    if (format === 'bytes' && count > 1) throw misuse('--bytes writes one item; leave out --count.')
    if (format === 'bytes' && stdout.isTerminal) throw misuse('Send --bytes to a file or a pipe.')
    if (isOutputDiscarded() && !args.flag('force')) {
      throw misuse(
        'Standard output is closed or thrown away, so the item would be lost. To mean it, add --force.',
      )
    }
    const names = args.all('name')
    const popFrom = async (queue: Queue, signal: AbortSignal): Promise<number> => {
      let popped = 0
      while (popped < count) {
        const wanted = Math.min(count - popped, LEASES_AT_ONCE)
        const leases = await queue.reserveMany(wanted, { wait, names, signal })
        if (leases.length === 0) break
        await handOver(leases, format, signal)
        popped += leases.length
        wait = 0
      }
      if (popped > 0) return 0
      if (stderr.isTerminal) await tell('No job is due.')
      return EXIT.nothing
    }
    return interruptible((signal) => withQueue(args, (queue) => popFrom(queue, signal)))
  },
}

/** Removes the jobs whose items it could write. Closing the queue gives back the others. */
async function handOver(leases: Lease[], format: Format, signal: AbortSignal): Promise<void> {
  const held = new Set(leases)
  const removals: Promise<unknown>[] = []
  let unremoved: Failure | undefined
  const remove = (lease: Lease): void => {
    held.delete(lease)
    const noteFailure = (error: unknown): void => {
      const message = `Job ${lease.job.id} was printed, but may still be in the queue: ${messageOf(error)}`
      unremoved ??= new Failure(exitCodeOf(error), message)
    }
    removals.push(lease.ack().catch(noteFailure))
  }
  // A slow reader may block a write for longer than a lease. If renewing fails, so will the ack.
  const renew = () => Promise.allSettled([...held].map((lease) => lease.extend()))
  const timer = setInterval(renew, DEFAULT_LEASE_MS / 3)
  try {
    await (isOutputFile() ? writeToFile : writeToReader)(leases, format, signal, remove)
  } finally {
    clearInterval(timer)
    await Promise.all(removals)
  }
  if (unremoved) throw unremoved
}

type Writer = (
  leases: Lease[],
  format: Format,
  signal: AbortSignal,
  onDelivered: (lease: Lease) => void,
) => Promise<void>

/** A write to a reader may block for ever, so a signal does not wait for it. */
const writeToReader: Writer = async (leases, format, signal, onDelivered) => {
  for (const lease of leases) {
    signal.throwIfAborted()
    await unlessAborted(writeItem(lease, format), signal)
    onDelivered(lease)
  }
}

/** An item is delivered once it is on the disk. That is slow, so it is done once for all. */
const writeToFile: Writer = async (leases, format, signal, onDelivered) => {
  const written: Lease[] = []
  try {
    for (const lease of leases) {
      signal.throwIfAborted()
      await writeItem(lease, format)
      written.push(lease)
    }
  } finally {
    await syncOutput()
    for (const lease of written) onDelivered(lease)
  }
}

async function writeItem({ item, job }: Lease, format: Format): Promise<void> {
  const stays = (why: string) =>
    new Failure(EXIT.failed, `Job ${job.id} stays in the queue: ${why}`)
  const data = await render(item, format)
  if (data === undefined) throw stays(await explainMisfit(item, format))
  await writeOrUndo(format === 'text' ? `${forOutput(data as string)}\n` : data).catch((error) => {
    throw stays(messageOf(error))
  })
}
