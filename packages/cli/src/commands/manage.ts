import { messageOf } from '@dueq/core/errors.ts'
import { JOB_STATES, type JobRef } from 'dueq'
import type { Arguments } from '../arguments.ts'
import type { Command } from '../command.ts'
import { withQueue } from '../edge.ts'
import { EXIT, exitCodeOf, Failure, misuse } from '../failure.ts'
import { parseJson } from '../items.ts'
import { confirm, jobsText, tellError } from '../output.ts'
import { withProgress } from '../progress.ts'
import { describeRef, KEY_OPTION, refsOf } from './refs.ts'

export const retry: Command = {
  usage: 'QUEUE (ID... | --key KEY | --all)',
  summary: 'Make failed or waiting jobs due now',
  operands: Infinity,
  options: {
    key: KEY_OPTION,
    all: { help: 'Every failed job' },
    item: { value: 'JSON', help: "Replace one job's item" },
    text: { help: '--item is a string, not JSON' },
  },
  run: (args) =>
    withQueue(args, async (queue) => {
      args.needs('text', 'item')
      const given = args.text('item')
      if (args.flag('all')) {
        if (args.operands.length > 1 || args.flag('key') || given !== undefined) {
          throw misuse('--all goes with no id, --key or --item.')
        }
        const retried = await withProgress(
          () => 'Retrying…',
          () => queue.retryAll(),
        )
        return confirm(args, { retried }, `Retried ${jobsText(retried)}.`)
      }
      if (given !== undefined && refsOf(args).length > 1) throw misuse('--item corrects one job.')
      const item = given === undefined || args.flag('text') ? given : parseJson(given, '--item')
      return forEachJob(args, async (ref) => {
        await queue.retry(ref, { item })
        return [{ retried: true }, `Retried ${describeRef(ref)}.`]
      })
    }),
}

export const cancel: Command = {
  usage: 'QUEUE (ID... | --key KEY)',
  summary: 'Remove jobs, in whatever state',
  operands: Infinity,
  options: { key: KEY_OPTION },
  run: (args) =>
    withQueue(args, (queue) =>
      forEachJob(args, async (ref) => {
        const was = await queue.cancel(ref)
        if (was === 'missing') throw new Failure(EXIT.nothing, 'The queue has no such job.')
        return [{ was }, `Removed ${describeRef(ref)}, which was ${was}.`]
      }),
    ),
}

export const pause: Command = {
  usage: 'QUEUE [--until TIME] [--reason TEXT]',
  summary: 'Stop deliveries; pushes go on',
  operands: 1,
  options: {
    until: { value: 'TIME', help: "Resume at this time, such as '+10 minutes'" },
    reason: { value: 'TEXT', help: 'Shown in the stats' },
  },
  run: (args) =>
    withQueue(args, async (queue) => {
      await queue.pause({ until: args.time('until'), reason: args.text('reason') })
      await confirm(args, { paused: true }, `Paused ${queue.name}.`)
    }),
}

export const resume: Command = {
  usage: 'QUEUE',
  summary: 'End a pause',
  operands: 1,
  options: {},
  run: (args) =>
    withQueue(args, async (queue) => {
      await queue.resume()
      await confirm(args, { paused: false }, `Resumed ${queue.name}.`)
    }),
}

export const clear: Command = {
  usage: 'QUEUE [--state STATE] --force',
  summary: 'Remove all jobs, or those in one state',
  operands: 1,
  options: {
    state: { value: 'STATE', help: `Only this state: ${JOB_STATES.join(', ')}` },
    force: { help: 'Required, as this cannot be undone' },
  },
  run: (args) =>
    withQueue(args, async (queue) => {
      const state = args.choice('state', JOB_STATES)
      if (!args.flag('force')) {
        const which = state ? `every ${state} job` : 'every job'
        throw misuse(`This removes ${which} of ${queue.name} for good. To go ahead, add --force.`)
      }
      const removed = await withProgress(
        () => 'Clearing…',
        () => queue.clear(state),
      )
      await confirm(args, { removed }, `Removed ${jobsText(removed)}.`)
    }),
}

/** One job's trouble does not stop the others. Returns the exit code of the first. */
async function forEachJob(
  args: Arguments,
  act: (ref: JobRef) => Promise<[facts: object, sentence: string]>,
): Promise<number> {
  const refs = refsOf(args)
  const outcomes = await Promise.allSettled(refs.map(act))
  let exitCode = 0
  for (const [at, outcome] of outcomes.entries()) {
    const ref = refs[at] as JobRef
    if (outcome.status === 'fulfilled') {
      const [facts, sentence] = outcome.value
      await confirm(args, { ...(typeof ref === 'string' ? { id: ref } : ref), ...facts }, sentence)
    } else {
      const message = `${describeRef(ref)}: ${messageOf(outcome.reason)}`
      await tellError(outcome.reason, message, args.flag('json'))
      exitCode ||= exitCodeOf(outcome.reason)
    }
  }
  return exitCode
}
