import { messageOf, QueueError } from '@dueq/core/errors.ts'

// What the rejection of Node's fetch shows. A browser's shows nothing.

interface SystemError {
  code?: string
  syscall?: string
  message?: string
  /** OpenSSL's, without the place in its source. */
  reason?: string
  /** One for each address that was tried. */
  errors?: unknown[]
  cause?: unknown
}

const NOT_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_\w+|UND_ERR_CONNECT_TIMEOUT)$/
/** OpenSSL's reasons to distrust a certificate. */
const NOT_TRUSTED =
  /CERT|CRL|^(UNABLE_TO_\w+|INVALID_(CA|PURPOSE)|PATH_LENGTH_EXCEEDED|HOSTNAME_MISMATCH)$/
/** What TLS makes of an answer in plain HTTP. */
const NOT_TLS = /^ERR_SSL_(WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG)$/
/** Other TLS errors can also come after the handshake, and so after the request. */
const NO_HANDSHAKE =
  /^ERR_(SSL|TLS)_.*(HANDSHAKE|PROTOCOL|UNRECOGNIZED_NAME|RENEGOTIATION_DISABLED|TOO_SMALL|DH_PARAM_SIZE|INSUFFICIENT_SECURITY)/
/** These have no code of their own. */
const NOT_BEGUN = /^bad port$|before secure TLS connection was established/

function rootOf(error: unknown): SystemError {
  const { cause, errors }: SystemError = Object(error)
  return Object(errors?.[0] ?? (cause instanceof Error ? rootOf(cause) : error))
}

function wasNeverSent({ code = '', syscall, message = '' }: SystemError): boolean {
  const isKnown = [NOT_CONNECTED, NOT_TRUSTED, NOT_TLS, NO_HANDSHAKE].some((each) =>
    each.test(code),
  )
  return isKnown || syscall === 'connect' || NOT_BEGUN.test(message)
}

/** A `QueueError` if the request surely was not sent. It names the cause, which fetch's does not. */
export function explainFetchFailure(error: unknown): unknown {
  const root = rootOf(error)
  const { code = '', reason = root.message } = root
  if (!wasNeverSent(root)) {
    return root === error ? error : new Error(`${messageOf(error)}: ${reason}`, { cause: error })
  }
  const advice = NOT_TLS.test(code) ? '. If the server has no TLS, begin url with http://' : ''
  const named = code && !reason?.includes(code) ? ` (${code})` : ''
  const message = `The queue could not be reached: ${reason}${named}${advice}`
  return new QueueError('UNAVAILABLE', message, { cause: root })
}
