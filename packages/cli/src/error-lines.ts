import { sketch } from './items.ts'

/** A job's error for a person to read: its message, then its fields, inner errors and cause. */
export function errorLines(error: unknown): string[] {
  const { name, message, stack, cause, errors, ...fields } = Object(error)
  if (typeof message !== 'string') return [sketch(error)]
  const parts: [label: string, value: unknown][] = [
    ...Object.entries(fields),
    ...[errors ?? []].flat().map((inner, at): [string, unknown] => [`error ${at + 1}`, inner]),
  ]
  if (cause !== undefined) parts.push(['cause', cause])
  return [
    ...(name ? `${name}: ${message}` : message).split(/\r?\n/),
    ...parts.flatMap(([label, value]) =>
      errorLines(value).map((line, at) => `  ${at === 0 ? `${label}: ` : ''}${line}`),
    ),
  ]
}
