import { PROTOCOL_VERSION } from '@dueq/core/protocol/messages.ts'
import { OPERATIONS } from '@dueq/core/protocol/operations.ts'
import { toJsonSchema } from '@valibot/to-json-schema'
import * as v from 'valibot'
import { namesQuery } from './client-routes.ts'
import { mayRedirect, type Route } from './route.ts'
import * as shape from './shapes.ts'
import { describeUnit } from './units.ts'

const SHARED = { Job: shape.job, Error: shape.error }

const IDEMPOTENCY_KEY = {
  name: 'Idempotency-Key',
  in: 'header',
  description: 'The same request with the same key, within 10 minutes, takes effect once.',
  schema: { type: 'string', minLength: 1, maxLength: 256 },
}

const COME_BACK = { description: 'A job fell due during the wait. Follow this to take it.' }

function schemaOf(schema: v.GenericSchema, isDefinition = false): object {
  const { $schema, ...rest } = toJsonSchema(schema, {
    target: 'draft-2020-12',
    // JSON Schema cannot count bytes, or run a function.
    ignoreActions: ['max_bytes', 'check'],
    overrideSchema({ valibotSchema, jsonSchema }) {
      const description = describeUnit(valibotSchema)
      if (description) return { ...jsonSchema, description }
      const [name] = Object.entries(SHARED).find(([, each]) => each === valibotSchema) ?? []
      return name && !isDefinition ? { $ref: `#/components/schemas/${name}` } : undefined
    },
  })
  return rest
}

function jsonOf(schema: v.GenericSchema): object {
  return { content: { 'application/json': { schema: schemaOf(schema) } } }
}

function responsesOf(route: Pick<Route, 'returns' | 'status' | 'mayBeEmpty'>): object {
  const { returns, status = 200, mayBeEmpty } = route
  return {
    ...(returns && { [status]: { description: 'Done.', ...jsonOf(returns) } }),
    ...((mayBeEmpty || !returns) && { 204: { description: returns ? 'No job is due.' : 'Done.' } }),
    default: { description: 'The `code` says what went wrong.', ...jsonOf(shape.error) },
  }
}

function queryOf(fields: v.ObjectEntries): object[] {
  return Object.entries(fields).map(([name, schema]) => ({
    name,
    in: 'query',
    schema: schemaOf(schema),
  }))
}

function operationOf(path: string, route: Route): object {
  const { method, id, summary, op, fields } = route
  const inPath = [...path.matchAll(/:(\w+)/g)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }))
  const body = v.strictObject(fields)
  const hasBody = method !== 'GET' && Object.keys(fields).length > 0
  return {
    operationId: id,
    summary,
    description: `Needs the action \`${OPERATIONS[op].action}\`.`,
    parameters: [...inPath, ...(method === 'GET' ? queryOf(fields) : [IDEMPOTENCY_KEY])],
    requestBody: hasBody ? { required: !v.is(body, {}), ...jsonOf(body) } : undefined,
    responses: {
      ...responsesOf(route),
      ...(mayRedirect(route) && { 303: COME_BACK, 307: COME_BACK }),
    },
  }
}

/** The OpenAPI document of the plain routes, for an API that is served at `url`. */
export function openApiDocument(routes: readonly Route[], url: string): object {
  const listQueues = {
    operationId: 'listQueues',
    summary: 'Pages through the names of the queues that the caller may read.',
    parameters: queryOf(namesQuery.entries),
    responses: responsesOf({ returns: shape.namePage }),
  }
  const paths: Record<string, object> = { '/queues': { get: listQueues } }
  for (const route of routes) {
    const path = `/queues/:queue${route.path}`
    const template = path.replace(/:(\w+)/g, '{$1}')
    paths[template] = { ...paths[template], [route.method.toLowerCase()]: operationOf(path, route) }
  }
  const schemas = Object.entries(SHARED).map(([name, schema]) => [name, schemaOf(schema, true)])
  return {
    openapi: '3.1.0',
    info: { title: 'dueq', version: String(PROTOCOL_VERSION) },
    servers: [{ url }],
    security: [{ token: [] }],
    paths,
    components: {
      schemas: Object.fromEntries(schemas),
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
    },
  }
}
