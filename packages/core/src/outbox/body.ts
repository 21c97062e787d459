import { invalid } from '../errors.ts'
import { tooLarge } from '../items/rich.ts'
import type { Bytes } from '../storage/store.ts'

// Bodies are told apart by their methods, and forms are encoded here. Under jsdom, `Request` is
// Node's, which would send the text "[object FormData]" in place of jsdom's own forms and files.

/** A body's content type, as `fetch` would set it, and its content. */
interface ReadBody {
  type?: string
  content: string | Promise<Bytes>
}

type Part = string | Bytes | Blob
type Form = Iterable<[name: string, value: string | File]>

function has(value: unknown, method: string): boolean {
  return typeof (value as Record<string, unknown> | undefined)?.[method] === 'function'
}

/** `fetch` would send these as "[object Object]", or joined by commas. */
export function refusePlainData(body: unknown): void {
  const isPlain = Object.prototype.toString.call(body) === '[object Object]'
  if (Array.isArray(body) || (isPlain && !has(body, 'getAll') && !has(body, 'arrayBuffer'))) {
    throw invalid('body cannot be an object or an array. Give it as json instead.')
  }
}

/** Takes its snapshot at once. `body` may also be a `Request`, for that one's body. */
export function readBody(body: unknown, maxBytes: number): ReadBody {
  if (body === undefined) return { content: '' }
  if (has(body, 'getReader')) return { content: readStream(body as ReadableStream, maxBytes) }
  if (has(body, 'sort') && has(body, 'getAll')) {
    return { type: 'application/x-www-form-urlencoded;charset=UTF-8', content: `${body}` }
  }
  if (has(body, 'getAll')) {
    const boundary = `----${crypto.getRandomValues(new Uint32Array(4)).join('')}`
    const content = join(multipart(body as Form, boundary), maxBytes)
    return { type: `multipart/form-data; boundary=${boundary}`, content }
  }
  if (has(body, 'arrayBuffer')) {
    return { type: (body as Partial<Blob>).type, content: join([body as Blob], maxBytes) }
  }
  if (typeof (body as ArrayBuffer).byteLength === 'number') {
    const { buffer = body as ArrayBuffer, byteOffset, byteLength } = body as ArrayBufferView
    return { content: Promise.resolve(new Uint8Array(buffer, byteOffset, byteLength).slice()) }
  }
  return { type: 'text/plain;charset=UTF-8', content: `${body}` }
}

/** As HTML's standard encodes a form. */
function multipart(form: Form, boundary: string): Part[] {
  const withCrlf = (text: string): string => text.replace(/\r\n?|\n/g, '\r\n')
  const quoted = (text: string): string => `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`
  const parts = [...form].flatMap(([name, value]): Part[] => {
    const head = `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(withCrlf(name))}`
    if (typeof value === 'string') return [`${head}\r\n\r\n${withCrlf(value)}\r\n`]
    const type = value.type || 'application/octet-stream'
    return [
      `${head}; filename=${quoted(value.name)}\r\nContent-Type: ${type}\r\n\r\n`,
      value,
      '\r\n',
    ]
  })
  return [...parts, `--${boundary}--\r\n`]
}

async function join(parts: Part[], maxBytes: number): Promise<Bytes> {
  const leastBytes = parts.reduce((sum, part) => sum + ((part as Blob).size ?? 0), 0)
  if (leastBytes > maxBytes) throw tooLarge('The body', maxBytes)
  const chunks = await Promise.all(parts.map(bytesOf))
  const bytes = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0))
  let at = 0
  for (const chunk of chunks) {
    bytes.set(chunk, at)
    at += chunk.length
  }
  return bytes
}

async function bytesOf(part: Part): Promise<Uint8Array> {
  if (typeof part === 'string') return new TextEncoder().encode(part)
  return ArrayBuffer.isView(part) ? part : new Uint8Array(await part.arrayBuffer())
}

/** A stream does not say how long it is, so it is measured as it is read. */
async function readStream(stream: ReadableStream<Bytes>, maxBytes: number): Promise<Bytes> {
  const reader = stream.getReader()
  const chunks: Bytes[] = []
  try {
    for (let bytes = 0; ; ) {
      const { done, value } = await reader.read()
      if (done) return await join(chunks, maxBytes)
      if (!ArrayBuffer.isView(value)) throw invalid('A stream as body must give Uint8Arrays.')
      bytes += value.byteLength
      if (bytes > maxBytes) throw tooLarge('The body', maxBytes)
      chunks.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength))
    }
  } catch (error) {
    reader.cancel(error).catch(() => {})
    throw error
  }
}
