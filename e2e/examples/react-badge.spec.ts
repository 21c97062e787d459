import { expect, test } from '@playwright/test'
import { run, serveVite } from '../install/processes.ts'
import { newProject } from '../install/project.ts'

test('the React badge counts what is unsent, across tabs and reloads @long', async ({
  context,
}) => {
  const project = await newProject('examples/react-badge')
  await run(project, ['tsc'])
  await using vite = await serveVite(project, 'dev')
  const errors = []
  context.on('weberror', (error) => errors.push(error.error().message))
  context.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
  const [writer, watcher] = [await context.newPage(), await context.newPage()]
  for (const tab of [writer, watcher]) await tab.goto(vite.url)

  const badge = watcher.getByRole('status')
  await expect(badge).toHaveText('All sent')
  for (const [name, text] of [
    ['Write', '1 unsent'],
    ['Write', '2 unsent'],
    ['Fail one', '2 unsent, 1 failed'],
    ['Send one', '1 unsent, 1 failed'],
    ['Retry failed', '1 unsent'],
  ]) {
    await writer.getByRole('button', { name }).click()
    await expect(badge).toHaveText(text)
  }
  await watcher.reload()
  await expect(badge).toHaveText('1 unsent')
  expect(errors).toEqual([])
})
