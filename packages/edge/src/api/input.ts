import { invalid, messageOf, QueueError } from '@dueq/core/errors.ts'
import { toText } from '@dueq/core/items/payload.ts'
import { check } from '@dueq/core/protocol/validate.ts'
import type { Bytes } from '@dueq/core/storage/store.ts'
import type * as v from 'valibot'
import { parseExactly } from './json.ts'
import { parseQuery } from './query.ts'
import { checkUnits } from './units.ts'

type InputSchema = v.StrictObjectSchema<v.ObjectEntries, undefined>

/** The fields of a request's body. Its Content-Type is ignored, since curl's default is a form's. */
function parseBody(body: Bytes): Record<string, unknown> {
  let fields: unknown
  try {
    fields = parseExactly(toText(body).trim() || '{}')
  } catch (error) {
    if (error instanceof QueueError) throw error
    throw invalid(`The body must be JSON in UTF-8: ${messageOf(error)}.`)
  }
  if (typeof fields === 'object' && fields !== null && !Array.isArray(fields)) {
    return fields as Record<string, unknown>
  }
  throw invalid('The body must be a JSON object, such as {"item": …}.')
}

/** A request's fields, from its query and its body alike. */
export function readInput<Schema extends InputSchema>(
  schema: Schema,
  { search }: URL,
  body: Bytes = new Uint8Array(),
): v.InferOutput<Schema> {
  const inQuery = parseQuery(search, schema.entries)
  const inBody = parseBody(body)
  for (const [name, value] of Object.entries(inQuery)) {
    const isDisputed =
      Object.hasOwn(inBody, name) && JSON.stringify(inBody[name]) !== JSON.stringify(value)
    if (isDisputed) throw invalid(`The query and the body both give ${name.slice(0, 60)}.`)
  }
  const input = { ...inQuery, ...inBody }
  check(schema, input, 'The request')
  checkUnits(input, schema)
  return input
}
