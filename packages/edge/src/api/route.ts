import { OPERATIONS, type OperationName } from '@dueq/core/protocol/operations.ts'
import * as v from 'valibot'
import { grantFor } from './caller.ts'
import { ComeBack, readComeback } from './comeback.ts'
import { readInput } from './input.ts'
import { PlainCall, receiptNameOf } from './plain-call.ts'
import type { QueueVisit } from './visit.ts'

/** Room for the largest item in base64, and little enough to parse in 128 MB. */
const MAX_BODY_BYTES = 24 * 2 ** 20

/** A plain JSON route on one queue. The API and its OpenAPI document are both made from these. */
export interface Route<Fields extends v.ObjectEntries = v.ObjectEntries> {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'
  /** After `/queues/:queue`. */
  path: string
  /** Its name in generated clients. */
  id: string
  summary: string
  /** The one operation that it runs, whose action the caller needs. */
  op: OperationName
  /** What the body or the query may hold. */
  fields: Fields
  /** What `answer` returns. Without it, or for `undefined`, the status is 204. */
  returns?: v.GenericSchema
  /** Set if it has nothing to return when no job is due. */
  mayBeEmpty?: boolean
  status?: 201
  /** By default it runs `op` on the fields and the parameters of the path. */
  answer?(
    call: PlainCall,
    input: v.InferOutput<v.StrictObjectSchema<Fields, undefined>>,
    params: Record<string, string>,
  ): Promise<unknown>
}

export function route<const Fields extends v.ObjectEntries>(definition: Route<Fields>): Route {
  return definition as unknown as Route
}

/** Whether it takes jobs, and so answers a wait with a redirect. */
export function mayRedirect({ method, fields }: Route): boolean {
  return method === 'POST' && 'wait' in fields
}

type FieldsOf<Name extends OperationName> = (typeof OPERATIONS)[Name]['schema']['entries']

/** Some of an operation's own fields. */
export function fieldsOf<Name extends OperationName, const Key extends keyof FieldsOf<Name>>(
  op: Name,
  ...keys: Key[]
): Pick<FieldsOf<Name>, Key> {
  const entries = OPERATIONS[op].schema.entries as FieldsOf<Name>
  return Object.fromEntries(keys.map((key) => [key, entries[key]])) as Pick<FieldsOf<Name>, Key>
}

export async function serve(route: Route, visit: QueueVisit): Promise<Response> {
  const { request, caller, queue } = visit
  await grantFor(caller, queue, [OPERATIONS[route.op].action])
  const { url, soFar, body = await visit.readBody(MAX_BODY_BYTES) } = readComeback(request.url)
  const input = readInput(v.strictObject(route.fields), url, body)
  const call = new PlainCall(visit, await receiptNameOf(visit, route.method, url, body), soFar)
  const { queue: _, ...params } = visit.params
  try {
    const result = await (route.answer?.(call, input as never, params) ??
      call.run(route.op, { ...input, ...params }))
    if (result === undefined || !route.returns) return new Response(null, { status: 204 })
    return Response.json(result, { status: route.status })
  } catch (error) {
    if (error instanceof ComeBack) return error.toResponse(request, url, body)
    throw error
  }
}
