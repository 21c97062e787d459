import type { Arguments } from './arguments.ts'

export interface Option {
  /** What the help calls its value. An option with none is a flag. */
  value?: string
  /** Whether it may be given more than once. */
  repeats?: boolean
  help: string
}

export interface Command {
  /** What follows the command's name in its usage line. */
  usage: string
  summary: string
  details?: string
  /** How many operands it takes at most. */
  operands: number
  /** Whether what follows `--` is a program to run, and not more operands. */
  runsProgram?: boolean
  /** Whether it makes no request, and so has no use for `--url`. */
  isOffline?: boolean
  options: Record<string, Option>
  /** A number is the exit code. Anything else is success. */
  run(args: Arguments): Promise<unknown>
}

/** The command's own options, and those that commands share. */
export function optionsOf({ options, isOffline }: Command): Record<string, Option> {
  return {
    ...options,
    ...(!isOffline && { url: { value: 'URL', help: 'The edge API, in place of DUEQ_URL' } }),
    json: { help: 'Print JSON' },
    help: { help: 'Show this help' },
  }
}
