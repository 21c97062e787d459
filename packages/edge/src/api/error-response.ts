import { messageOf, QueueError } from '@dueq/core/errors.ts'
import { Forbidden } from '../access/grant.ts'
import { FinalError } from '../remote/final-error.ts'
import { OVERLOAD_REST_SECONDS, Overloaded } from '../remote/overload.ts'
import { STATUS } from '../wire/status.ts'
import { isComebackByGet } from './comeback.ts'

/** What is not a `QueueError` came from the call to the object, which may have been reset. */
function explain(error: unknown, request: Request): QueueError {
  if (error instanceof QueueError) return error
  console.error(`dueq: a request failed: ${messageOf(error)}`)
  const onlyReads = request.method === 'GET' && !isComebackByGet(request)
  if (onlyReads) return new QueueError('UNAVAILABLE', 'The queue did not answer. Try again.')
  return new QueueError(
    'OUTCOME_UNKNOWN',
    'The queue did not answer. With an Idempotency-Key, it is safe to send the request again.',
  )
}

/** An error as JSON, with neither its cause nor its stack. */
export function errorResponse(caught: unknown, request: Request, status?: number): Response {
  const error = explain(caught, request)
  const { code, message } = error
  const headers = new Headers({ 'cache-control': 'no-store' })
  if (error instanceof Overloaded) headers.set('retry-after', String(OVERLOAD_REST_SECONDS))
  if (code === 'UNAUTHORIZED') headers.set('www-authenticate', 'Bearer')
  status ??= error instanceof Forbidden ? 403 : STATUS[code]
  const retryable = error instanceof FinalError ? false : undefined
  return Response.json({ error: { code, message, retryable } }, { status, headers })
}
