import { invalid } from '@dueq/core/errors.ts'
import * as v from 'valibot'
import { parseExactly } from './json.ts'
import { alternativesOf, elementOf, entriesOf } from './schema-parts.ts'

const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?$/

/** `URLSearchParams` would put U+FFFD in place of escapes that are not UTF-8. */
function decode(escaped: string): string {
  try {
    return escaped.replaceAll('+', ' ').replace(/(%[\da-f]{2})+/gi, decodeURIComponent)
  } catch {
    throw invalid(
      `The query's "${escaped.slice(0, 60)}" has an escape that is not UTF-8. Write é as %C3%A9, and % as %25.`,
    )
  }
}

/** The JSON that `text` is, if it is any. */
function jsonIn(text: string): unknown {
  try {
    return parseExactly(text)
  } catch (error) {
    if (error instanceof SyntaxError) return undefined
    throw error
  }
}

/** A query is all text, so a value is read as JSON only where its field takes that kind. */
function readValue(text: string, schema: v.GenericSchema): unknown {
  const takes = (...types: string[]): boolean =>
    alternativesOf(schema).some(({ type }) => types.includes(type))
  if (NUMBER.test(text) && takes('number', 'unknown')) return parseExactly(text)
  if (/^(true|false)$/.test(text) && takes('unknown')) return text === 'true'
  // Python writes `True`.
  if (/^(true|false)$/i.test(text) && takes('boolean')) return text.toLowerCase() === 'true'
  if (text === 'null' && !v.is(schema, text) && v.is(schema, null)) return null
  return (text.startsWith('{') && entriesOf(schema) && jsonIn(text)) || text
}

/** A list is a JSON array, or its field given once for each element. */
function listOf(name: string, escaped: string[], element: v.GenericSchema): unknown {
  const texts = escaped.map(decode)
  const whole = texts.length === 1 && texts[0]?.startsWith('[') && jsonIn(texts[0])
  if (whole) return whole
  if (!entriesOf(element) && escaped.some((each) => each.includes(','))) {
    throw invalid(`Give ${name} once for each, as in ${name}=a&${name}=b. Write a comma as %2C.`)
  }
  return texts.map((text) => readValue(text, element))
}

/** The fields of a query such as `?names=a&names=b&count=2`. They have yet to be checked. */
export function parseQuery(search: string, schemas: v.ObjectEntries): Record<string, unknown> {
  const given = new Map<string, string[]>()
  for (const [, escapedName = '', value = ''] of search
    .slice(1)
    .matchAll(/(?=[^&])([^&=]*)=?([^&]*)/g)) {
    const name = decode(escapedName)
    given.set(name, [...(given.get(name) ?? []), value])
  }
  const fields = [...given].map(([name, values]) => {
    const schema = (Object.hasOwn(schemas, name) && schemas[name]) || v.string()
    const element = elementOf(schema)
    if (element) return [name, listOf(name, values, element)]
    if (new Set(values).size > 1) throw invalid(`The query gives ${name.slice(0, 60)} twice.`)
    return [name, readValue(decode(values[0] ?? ''), schema)]
  })
  return Object.fromEntries(fields)
}
