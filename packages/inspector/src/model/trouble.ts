// Says why a job is held, or why it failed.
import type { JobError, JobInfo } from '@dueq/core/api/job.ts'
import { describeBriefly } from './describe.ts'

/** The reason for which a job waits. One that has gone on since is no longer held. */
export function holdOf({ state, reason }: JobInfo): string | undefined {
  return state === 'delayed' || state === 'blocked' || state === 'ready' ? reason : undefined
}

function isError(value: unknown): value is JobError {
  const { name, message } = Object(value)
  return typeof name === 'string' && typeof message === 'string'
}

const summaryOf = ({ name, message }: JobError): string => `${name}: ${message}`

/** On one line, with its innermost cause, which usually says the most. */
export function errorInBrief(error: JobError): string {
  let root = error
  while (isError(root.cause)) root = root.cause
  if (root === error) return summaryOf(error)
  return `${summaryOf(error).replace(/\.$/, '')}. Caused by ${summaryOf(root)}`
}

/** With its fields and stack, and then its inner errors and its cause in the same way. */
export function errorInFull(error: unknown, maxChars: number): string {
  if (!isError(error)) return describeBriefly(error, maxChars)
  const { name, message, stack, cause, errors, ...fields } = error
  const inner = (value: unknown): string => errorInFull(value, maxChars)
  const lines = [summaryOf(error)]
  for (const [field, value] of Object.entries(fields)) lines.push(`  ${field}: ${inner(value)}`)
  // Only some engines begin a stack with the message.
  if (typeof stack === 'string') lines.push(stack.replace(summaryOf(error), '').replace(/^\n/, ''))
  for (const each of [errors ?? []].flat()) lines.push(`Includes ${inner(each)}`)
  if (cause !== undefined) lines.push(`Caused by ${inner(cause)}`)
  return lines.filter(Boolean).join('\n')
}
