import type { Job } from 'dueq'
import type { Arguments } from './arguments.ts'
import { errorLines } from './error-lines.ts'
import { isJson, sketch } from './items.ts'
import { print, printJson, table, withoutToken } from './output.ts'

const CELL_CHARS = 60
const TIME_FIELDS = ['eta', 'createdAt', 'finishedAt', 'leaseEnds', 'expires']

export function timeOf(ms: number): string {
  return new Date(ms).toISOString().replace(/\.\d+Z$/, 'Z')
}

/** One job in full. */
export function printJob(args: Arguments, job: Job): Promise<void> {
  return args.flag('json') ? printJson(toJson(job)) : print(table(rowsOf(job)))
}

/** One line for each job. */
export async function printJobs(args: Arguments, jobs: Job[]): Promise<void> {
  if (args.flag('json')) {
    for (const job of jobs) await printJson(toJson(job))
  } else if (jobs.length > 0) {
    await print(jobTable(jobs))
  }
}

function jobTable(jobs: Job[]): string {
  const columns: [title: string, cell: (job: Job) => string | undefined][] = [
    ['ID', (job) => job.id],
    ['STATE', (job) => job.state],
    ['DUE', (job) => timeOf(job.eta)],
    ['ATTEMPTS', (job) => `${job.attempt}`],
    ['NAME', (job) => job.name],
    ['ITEM', (job) => sketch(job.item)],
    ['ERROR', (job) => job.error?.message.replaceAll(/\r?\n/g, ' ')],
  ]
  const used = columns.filter(([, cell]) => jobs.some((job) => cell(job) !== undefined))
  const rows = jobs.map((job) => used.map(([, cell]) => shorten(withoutToken(cell(job) ?? ''))))
  return table([used.map(([title]) => title), ...rows])
}

function shorten(text: string): string {
  return text.length > CELL_CHARS ? `${text.slice(0, CELL_CHARS - 1).toWellFormed()}…` : text
}

function rowsOf({ error, item, ...job }: Job): string[][] {
  const rows = Object.entries(job).map(([field, value]) => {
    if (TIME_FIELDS.includes(field)) return [field, timeOf(value as number)]
    const isValue = field === 'progress' || field === 'result'
    return [field, typeof value === 'string' && !isValue ? value : sketch(value)]
  })
  const lines = error ? errorLines(error) : []
  return [...rows, ['item', sketch(item)], ...lines.map((line, at) => [at ? '' : 'error', line])]
}

/** A value that JSON would change goes under another name, as text, so none passes for it. */
function toJson({ maxAttempts, ...job }: Job): object {
  const fields = Object.entries(job).map(([field, value]) =>
    isJson(value) ? [field, value] : [`${field}Preview`, sketch(value)],
  )
  return {
    ...Object.fromEntries(fields),
    maxAttempts: maxAttempts === Infinity ? 'Infinity' : maxAttempts,
  }
}
