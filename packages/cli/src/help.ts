import { type Command, optionsOf } from './command.ts'
import { table } from './output.ts'

const indented = (rows: string[][]): string => table(rows.map((row) => ['', ...row]))

export function overview(commands: Record<string, Command>): string {
  return `Manage dueq queues at the edge.

Usage: dueq COMMAND [QUEUE] [OPTIONS]

Commands:
${indented(Object.entries(commands).map(([name, { summary }]) => [name, summary]))}

Environment:
  DUEQ_URL    Where the edge API is served, such as https://queues.example.com
  DUEQ_TOKEN  Its secret, or a token made by "dueq token"

Exit codes:
  0 success, 1 failure, 2 wrong usage or input, 3 no such job or none due,
  4 not authorized, 5 unreachable

"dueq COMMAND --help" shows a command's options.`
}

export function helpFor(name: string, command: Command): string {
  const { usage, summary, details } = command
  const rows = Object.entries(optionsOf(command)).map(([option, { value, help }]) => [
    `--${option} ${value ?? ''}`.trim(),
    help,
  ])
  return [`${summary}.`, `Usage: dueq ${name} ${usage}`, details, `Options:\n${indented(rows)}`]
    .filter(Boolean)
    .join('\n\n')
}
