import { QueueError } from '../errors.ts'
import type { StoredRequest } from './api.ts'

// Together, and with the body as base64, these stay within the 64 KiB of a job's result.
const MAX_BODY_BYTES = 32 * 1024
const MAX_HEADER_CHARS = 8 * 1024
const BODY_READERS = ['arrayBuffer', 'blob', 'bytes', 'formData', 'json', 'text']
const BODILESS_STATUSES = [204, 205, 304]
const PAGE_START = /^\s*<(!doctype|!--|\?xml|html|head|body|meta|title|script)/i

/** A response as the result of its job. */
export interface StoredResponse {
  status: number
  statusText: string
  headers: [string, string][]
  /** The bytes, or why they are missing. */
  body: Uint8Array<ArrayBuffer> | 'too large' | 'cut off'
}

/** Keeps what fits in a result. It reads from a clone, and no further than that. */
export async function storeResponse(response: Response): Promise<StoredResponse> {
  const headers: [string, string][] = []
  let room = MAX_HEADER_CHARS
  for (const header of response.headers) {
    const chars = JSON.stringify(header).length + 1
    if (header[0] === 'set-cookie' || chars > room) continue
    room -= chars
    headers.push(header)
  }
  const isTooLarge = Number(response.headers.get('content-length')) > MAX_BODY_BYTES
  const body =
    isTooLarge && response.body
      ? 'too large'
      : await readSmallBody(response.clone()).catch(() => 'cut off' as const)
  return { status: response.status, statusText: response.statusText.slice(0, 200), headers, body }
}

async function readSmallBody(response: Response): Promise<StoredResponse['body']> {
  const reader = response.body?.getReader()
  const bytes = new Uint8Array(MAX_BODY_BYTES)
  for (let length = 0; ; ) {
    const chunk: Uint8Array | undefined = (await reader?.read())?.value
    if (!chunk) return bytes.subarray(0, length)
    if (length + chunk.length > MAX_BODY_BYTES) {
      // This settles only when the original is cancelled too.
      reader?.cancel().catch(() => {})
      return 'too large'
    }
    bytes.set(chunk, length)
    length += chunk.length
  }
}

/**
 * Whether a 2xx is a whole web page where data was due, as when a host answers every path with
 * `index.html`. The type alone does not say: Express and PHP label any text as HTML.
 */
export function isStrayPage(
  { method, headers }: StoredRequest,
  response: Response,
  { body }: StoredResponse,
): boolean {
  const { accept = '', 'content-type': type = '' } = headers
  if (!/html/i.test(response.headers.get('content-type') ?? '') || /html/i.test(accept))
    return false
  // These are what a link or a form sends, and a page is their usual answer.
  if (['GET', 'POST'].includes(method) && !/json/i.test(accept + type)) return false
  return typeof body === 'string' || PAGE_START.test(new TextDecoder().decode(body))
}

/** The result of job `id` as a response. That of a job which is no request becomes its JSON. */
export function reviveResponse(result: unknown, id: string): Response {
  if (!isStoredResponse(result)) {
    const headers = { 'content-type': 'application/json' }
    return new Response(JSON.stringify(result ?? null), { headers })
  }
  const { body, ...init } = result
  if (BODILESS_STATUSES.includes(init.status)) return new Response(null, init)
  if (typeof body !== 'string') return new Response(body, init)

  const done = `Request ${id} is done, and must not be sent again, but the body of its response`
  const error =
    body === 'too large'
      ? new QueueError('TOO_LARGE', `${done} was over ${MAX_BODY_BYTES} bytes. Use onResponse.`)
      : new QueueError('NOT_FOUND', `${done} was cut off.`)
  const broken = new ReadableStream({ start: (controller) => controller.error(error) })
  // Browsers would put "Failed to fetch" in place of the stream's error.
  const readers = BODY_READERS.map((name) => [name, () => Promise.reject(error)])
  return Object.assign(new Response(broken, init), Object.fromEntries(readers))
}

function isStoredResponse(result: unknown): result is StoredResponse {
  const { status, headers, body } = (result ?? {}) as Partial<StoredResponse>
  return typeof status === 'number' && Array.isArray(headers) && body !== undefined
}
