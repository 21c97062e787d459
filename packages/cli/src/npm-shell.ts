import { readFileSync } from 'node:fs'
import { requestStop } from './signals.ts'

const POLL_MS = 100
/** An `&` that is not part of `&&`, `2>&1` or `&>`. */
const BACKGROUND = /(?<![&<>])&(?![&>])/

/**
 * `npx` and `npm run` start a command through `sh -c`, and pass SIGTERM to that shell alone. Where
 * it is dash, as on Debian, it dies and tells nobody. So its death stands for the signal.
 */
export function stopWithNpmShell(): void {
  const shell = process.ppid
  const script = process.env.npm_lifecycle_script
  // A script that puts a command in the background may mean it to outlive the shell.
  if (!script || BACKGROUND.test(script) || !shellLineOf(shell)?.startsWith(script)) return
  setInterval(() => process.ppid === shell || requestStop('SIGTERM'), POLL_MS).unref()
}

function shellLineOf(pid: number): string | undefined {
  try {
    const [, option, line] = readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0')
    return option === '-c' ? line : undefined
  } catch {
    // Only Linux has this file.
    return undefined
  }
}
