import * as v from 'valibot'
import { invalid, QueueError } from '../errors.ts'
import { MAX_JOBS_PER_CALL, MAX_OPERATIONS_PER_BATCH } from '../limits.ts'
import * as field from './fields.ts'
import { type Batch, PROTOCOL_VERSION } from './messages.ts'
import { OPERATIONS, type Operation, type OperationName } from './operations.ts'

const envelope = v.strictObject({
  protocol: field.integer(1, PROTOCOL_VERSION),
  operations: v.pipe(
    v.custom<unknown[]>(Array.isArray, 'must be an array'),
    v.maxLength(MAX_OPERATIONS_PER_BATCH, `holds more than ${MAX_OPERATIONS_PER_BATCH} entries`),
  ),
  session: v.optional(field.text(200)),
  number: v.optional(field.integer(0, Number.MAX_SAFE_INTEGER)),
  digest: v.optional(field.text(64)),
  resent: v.optional(field.flag),
  instance: v.optional(field.text(64)),
  timeZone: v.optional(field.timeZone),
  shards: v.optional(field.integer(1)),
  settings: v.optional(field.settings),
})

/** Checks all but the operations, each of which fails alone. */
export function checkBatch(batch: unknown): asserts batch is Batch {
  const protocol = (batch as Partial<Batch> | null)?.protocol
  if (typeof protocol === 'number' && protocol > PROTOCOL_VERSION) {
    throw new QueueError(
      'NEWER_FORMAT',
      `The caller speaks protocol ${protocol}, and the queue speaks ${PROTOCOL_VERSION}. ` +
        'Upgrade dueq where the queue runs.',
    )
  }
  check(envelope, batch, 'The batch')
}

/** The name of an operation from outside, if there is one by that name. */
export function operationName(operation: unknown): OperationName | undefined {
  const name = (operation as { op?: unknown } | null)?.op
  const isKnown = typeof name === 'string' && Object.hasOwn(OPERATIONS, name)
  return isKnown ? (name as OperationName) : undefined
}

export function checkOperation(operation: unknown): asserts operation is Operation {
  const name = operationName(operation)
  if (!name) throw invalid(`Unknown operation. Use one of: ${Object.keys(OPERATIONS).join(', ')}.`)
  check(OPERATIONS[name].schema, operation, name)
}

/** Throws a `QueueError` that names the first thing wrong with `input`. */
export function check<Schema extends v.GenericSchema>(
  schema: Schema,
  input: unknown,
  subject: string,
): asserts input is v.InferOutput<Schema> {
  const issue = v.safeParse(schema, input, { abortEarly: true }).issues?.[0]
  if (issue) throw explain(issue, subject, [])
}

function explain(issue: v.BaseIssue<unknown>, subject: string, parents: unknown[]): QueueError {
  const path = [...parents, ...(issue.path ?? []).map((step) => step.key)]
  // Of a union's branches, the one that got inside the value says the most.
  const inner = issue.issues?.find((each) => each.path || each.kind === 'validation')
  if (inner) return explain(inner, subject, path)

  const name =
    path
      .filter((key) => key !== 'options' && key !== 'defaults')
      .join('.')
      .slice(0, 100) || subject
  if (issue.type === 'strict_object') {
    if (issue.expected === 'never') return invalid(`Unknown option "${name}". Check its spelling.`)
    return invalid(`${name} ${issue.expected === 'Object' ? 'must be an object' : 'is required'}.`)
  }
  const isTooMany = issue.type === 'max_value' && issue.requirement === MAX_JOBS_PER_CALL
  if (isTooMany || issue.type === 'max_length' || issue.type === 'max_bytes') {
    return new QueueError('TOO_LARGE', `${name} ${issue.message}.`)
  }
  const got = typeof issue.input === 'string' ? `"${issue.input.slice(0, 60)}"` : issue.received
  return invalid(`${name} ${issue.message}; got ${got}.`)
}
