import { expect, test } from '../browser/site.ts'
import { recipesOf } from './recipes.ts'

const REMINDERS = `<!doctype html><title>Reminders</title><link rel="icon" href="data:,">
<button>Remind me in a week</button><p role="status"></p><p role="alert" hidden>It is time</p>
<script type="module">
  import { openQueue } from '/dueq/browser.js'
  const reminders = openQueue('reminders', { worker: false })
  reminders.work(() => void document.querySelector('[role=alert]').removeAttribute('hidden'))
  document.querySelector('button').onclick = async () => {
    await reminders.push('now', { delay: '1 week' })
    document.querySelector('[role=status]').textContent = 'Reminder set'
  }
</script>`

test("the manual's recipe for Playwright's clock passes as written", async ({ site }) => {
  site.server.routes['/'] = REMINDERS
  const page = await site.tab({ queue: false })
  const goto = page.goto.bind(page)
  page.goto = (path) => goto(site.server.url + path)
  const bodies = []
  await recipesOf('testing').run('page.clock', { expect, test: (_, body) => bodies.push(body) })
  await bodies[0]({ page })
  // Playwright's clock belongs to the whole browser, which later tests share.
  await site.quit()
})
