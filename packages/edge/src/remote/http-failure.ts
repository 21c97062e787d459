import { fromWireError, invalid, QueueError, type WireError } from '@dueq/core/errors.ts'
import { STATUS } from '../wire/status.ts'
import { unavailable } from './doubt.ts'
import { FinalError } from './final-error.ts'
import { Overloaded } from './overload.ts'

interface ErrorBody {
  error?: WireError & { retryable?: false }
}

/** Cloudflare's own answers when it had no connection to the server, as a Worker's fetch gets them. */
const NO_CONNECTION: Record<number, string> = {
  521: 'the server refused the connection',
  523: 'there is no route to the server',
  525: 'the TLS handshake failed',
  526: "the server's certificate is not valid",
}

/** A `QueueError` only if the response shows what became of the request. */
export async function errorOf(response: Response, queue: string): Promise<Error> {
  const { status, headers } = response
  const body = (await response.json().catch(() => null)) as ErrorBody | null
  if (status === 503 && body?.error && headers.has('retry-after')) return new Overloaded()
  if (status === 404 && body?.error) return invalid('Check url: the API has no such route.')
  if (body?.error && Object.hasOwn(STATUS, body.error.code)) {
    const { code, message, retryable = true } = body.error
    return retryable ? fromWireError(body.error, queue) : new FinalError(code, message, { queue })
  }
  if (status in NO_CONNECTION) return unavailable(`${NO_CONNECTION[status]} (status ${status})`)

  const answer = `something other than dueq answered with status ${status}`
  // A gateway may have passed the request on before it failed.
  if (status >= 500) return new Error(answer)
  if ([401, 403, 407].includes(status)) return new QueueError('UNAUTHORIZED', `Refused: ${answer}.`)
  if (status === 413) return new QueueError('TOO_LARGE', `Too large: ${answer}. Split the call.`)
  if (status >= 400 && ![408, 425, 429].includes(status)) return invalid(`Check url: ${answer}.`)
  // A redirect or a page comes from a sign-in portal or the wrong server, not from beyond it.
  const isPage = headers.get('content-type')?.startsWith('text/html')
  return response.ok && !isPage ? new Error(answer) : unavailable(`${answer}. Check url`)
}
