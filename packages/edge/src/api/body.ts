import { invalid, QueueError } from '@dueq/core/errors.ts'
import { toText } from '@dueq/core/items/payload.ts'
import type { Bytes } from '@dueq/core/storage/store.ts'
import type { HonoRequest } from 'hono'

function tooLarge(maxBytes: number): QueueError {
  return new QueueError(
    'TOO_LARGE',
    `A request's body is at most ${maxBytes} bytes. Split the call.`,
  )
}

/** Reads a request's body, and stops as soon as it is known to be too long. */
export async function readBody(req: HonoRequest, maxBytes: number): Promise<Bytes> {
  const request = req.raw
  const declared = request.headers.get('content-length')
  if (Number(declared) > maxBytes) throw tooLarge(maxBytes)
  if (request.bodyUsed) return readCached(req, maxBytes)
  let bytes = 0
  const meter = (): TransformStream<Bytes, Bytes> =>
    new TransformStream({
      transform(chunk, controller) {
        bytes += chunk.length
        if (bytes > maxBytes) throw tooLarge(maxBytes)
        controller.enqueue(chunk)
      },
    })
  try {
    const source = declared === null ? new Response(request.body?.pipeThrough(meter())) : request
    return new Uint8Array(await source.arrayBuffer())
  } catch {
    throw bytes > maxBytes ? tooLarge(maxBytes) : invalid("The request's body could not be read.")
  }
}

/** Hono keeps a body that the app's middleware has read through `c.req`. */
async function readCached(req: HonoRequest, maxBytes: number): Promise<Bytes> {
  const wasReadAsText = !req.bodyCache.arrayBuffer
  const body = new Uint8Array(
    await req.arrayBuffer().catch(() => {
      throw invalid(
        "The app has used up the request's body. Read it through c.req, or from request.clone().",
      )
    }),
  )
  if (body.length > maxBytes) throw tooLarge(maxBytes)
  // Bytes that were not UTF-8 have become U+FFFD, which is longer.
  const hasChanged = wasReadAsText && body.length > Number(req.header('content-length') ?? 0)
  if (hasChanged && toText(body).includes('\ufffd')) {
    throw invalid(
      "The request's body is not UTF-8, and the app has read it as text. Send JSON in UTF-8, or have the app read it with c.req.arrayBuffer().",
    )
  }
  return body
}
