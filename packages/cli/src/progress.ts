import { stderr } from './descriptor.ts'
import { tell, writeError } from './output.ts'

const TERMINAL_INTERVAL_MS = 500
const LOG_INTERVAL_MS = 5000
const ERASE_LINE = '\r\x1b[K'

/** Shows `status()` on standard error while `work` runs long: in place on a terminal, else in lines. */
export async function withProgress<T>(status: () => string, work: () => Promise<T>): Promise<T> {
  let isShown = false
  const show = (): void => {
    isShown = stderr.isTerminal
    if (isShown) void writeError(`${ERASE_LINE}${status()}`)
    else void tell(status())
  }
  const timer = setInterval(show, stderr.isTerminal ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS)
  try {
    return await work()
  } finally {
    clearInterval(timer)
    if (isShown) await writeError(ERASE_LINE)
  }
}
