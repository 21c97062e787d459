import type * as v from 'valibot'

interface Composite {
  wrapped?: v.GenericSchema
  options?: v.GenericSchema[]
}

/** What a field may be: its schema, and those inside any `optional` or `union` around it. */
export function alternativesOf(schema: v.GenericSchema): v.GenericSchema[] {
  const { wrapped, options = [] } = schema as Composite
  const inner = wrapped ? [wrapped] : schema.type === 'union' ? options : []
  return [schema, ...inner.flatMap(alternativesOf)]
}

/** The schema of each element, if the field may be a list. */
export function elementOf(schema: v.GenericSchema): v.GenericSchema | undefined {
  const list = alternativesOf(schema).find(({ type }) => type === 'array')
  return (list as { item?: v.GenericSchema } | undefined)?.item
}

/** The schemas of its own fields, if the field may be an object. */
export function entriesOf(schema: v.GenericSchema): v.ObjectEntries | undefined {
  const object = alternativesOf(schema).find((each) => 'entries' in each)
  return (object as { entries?: v.ObjectEntries } | undefined)?.entries
}
