import { JOB_STATES, type Stats } from 'dueq'
import type { Command } from '../command.ts'
import { withQueue } from '../edge.ts'
import { EXIT, Failure, misuse } from '../failure.ts'
import { sketch } from '../items.ts'
import { printJob, printJobs, timeOf } from '../job-output.ts'
import { answer, print, printJson, table, tell } from '../output.ts'
import { describeRef, KEY_OPTION, refsOf } from './refs.ts'

const DEFAULT_LIMIT = 100
const JOBS_PER_CALL = 1000

export const count: Command = {
  usage: 'QUEUE',
  summary: 'Print how many jobs are not yet done or failed',
  operands: 1,
  options: {},
  run: (args) =>
    withQueue(args, async (queue) => {
      const unfinished = await queue.count()
      await answer(args, { count: unfinished }, `${unfinished}`)
    }),
}

export const stats: Command = {
  usage: 'QUEUE',
  summary: "Show a queue's counts and settings",
  operands: 1,
  options: {},
  run: (args) =>
    withQueue(args, async (queue) => {
      const { transport, ...found } = await queue.stats()
      if (args.flag('json')) return printJson(found)
      const { pushed, done, failed } = found.totals
      await print(
        table([
          ...JOB_STATES.map((state) => [state, `${found[state]}`]),
          ['in all', `${pushed} pushed, ${done} done, ${failed} failed`],
          ['paused', describePause(found.paused)],
          ...Object.entries(found.settings).map(([name, value]) => [name, sketch(value)]),
        ]),
      )
    }),
}

export const peek: Command = {
  usage: 'QUEUE [--count N]',
  summary: 'Show the next due jobs without taking them',
  details: 'Exits with 3 if none is due.',
  operands: 1,
  options: { count: { value: 'N', help: 'Up to this many jobs' } },
  run: (args) =>
    withQueue(args, async (queue) => {
      const jobs = await queue.peek(args.integer('count'))
      if (jobs.length === 0) throw new Failure(EXIT.nothing, 'No job is due.')
      await printJobs(args, jobs)
    }),
}

export const list: Command = {
  usage: 'QUEUE [--state STATE] [--limit N | --all]',
  summary: 'List jobs, state by state',
  details: 'With --json, each job is one line.',
  operands: 1,
  options: {
    state: { value: 'STATE', help: `Only this state: ${JOB_STATES.join(', ')}` },
    group: { value: 'GROUP', help: 'Only this group' },
    limit: { value: 'N', help: `Up to this many jobs (default ${DEFAULT_LIMIT})` },
    all: { help: 'Every job' },
  },
  run: (args) =>
    withQueue(args, async (queue) => {
      args.atMostOne('limit', 'all')
      const filter = { state: args.choice('state', JOB_STATES), group: args.text('group') }
      const limit = args.flag('all') ? Infinity : (args.integer('limit') ?? DEFAULT_LIMIT)
      let shown = 0
      let cursor: string | undefined
      do {
        const page = await queue.list({
          ...filter,
          cursor,
          limit: Math.min(limit - shown, JOBS_PER_CALL),
        })
        await printJobs(args, page.jobs)
        shown += page.jobs.length
        cursor = page.cursor
      } while (cursor !== undefined && shown < limit)
      if (cursor !== undefined) await tell('There are more. Raise --limit, or use --all.')
      if (shown === 0 && !args.flag('json')) await tell('No jobs.')
    }),
}

export const get: Command = {
  usage: 'QUEUE (ID | --key KEY)',
  summary: 'Show one job in full, with its error',
  operands: 2,
  options: { key: KEY_OPTION },
  run: (args) =>
    withQueue(args, async (queue) => {
      const [ref, another] = refsOf(args)
      if (another) throw misuse('Name one job.')
      const job = await queue.get(ref)
      if (!job) throw new Failure(EXIT.nothing, `The queue has no ${describeRef(ref)}.`)
      await printJob(args, job)
    }),
}

function describePause(paused: Stats['paused']): string {
  if (!paused) return 'no'
  const until = paused.until === undefined ? 'yes' : `until ${timeOf(paused.until)}`
  return paused.reason ? `${until}: ${paused.reason}` : until
}
