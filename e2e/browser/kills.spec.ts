import { expect, test } from './site.ts'

const KILLS = Number(process.env.DUEQ_KILLS ?? 6)
/** How much work is done between one kill and the next. */
const PUSHES_PER_KILL = 60

/** Pushes and works without pause, and tells the test of each call that has resolved. */
function runLoad(tab) {
  let made = 0
  const push = async () => {
    while (!window.isEnough) {
      // Some are large enough to be stored apart from their jobs.
      const item = { name: `${tab}/${made++}`, padding: 'x'.repeat(made % 20 ? 200 : 20_000) }
      await q.push(item)
      await report('pushed', item.name)
    }
  }
  const onError = (error) => report('error', String(error))
  const consumer = q.work(
    async ({ name }, { id }) => {
      await report('handled', name, id)
    },
    { concurrency: 4, lease: '1 hour', onError },
  )
  const pushing = Promise.all(Array.from({ length: 4 }, () => push().catch(onError)))
  window.stopPushing = () => {
    window.isEnough = true
    return pushing
  }
  window.consumer = consumer
}

test(`${KILLS} kills under load lose nothing, double nothing and hang nothing @long`, async ({
  site,
}) => {
  test.setTimeout(120_000 + KILLS * 20_000)
  const pushed = new Set<string>()
  const pushesByTab = new Map<number, number>()
  const jobsOf = new Map<string, Set<string>>()
  const errors: string[] = []
  let tabsMade = 0

  const startTab = async (hasWorker: boolean) => {
    const tab = tabsMade++
    const report = (what, name, id) => {
      if (what === 'error') errors.push(name)
      else if (what === 'handled') jobsOf.set(name, (jobsOf.get(name) ?? new Set()).add(id))
      else {
        pushed.add(name)
        pushesByTab.set(tab, (pushesByTab.get(tab) ?? 0) + 1)
      }
    }
    const prepare = (page) => page.exposeFunction('report', report)
    const page = await site.tab({ hasWorker, prepare })
    // It stands for a job in hand, and only the tab's death can bring it back within the hour.
    await page.evaluate(
      `q.push({ name: '${tab}/held' }).then(() => q.reserve({ lease: '1 hour', wait: 1000 })).then((it) => { window.held = it })`,
    )
    pushed.add(`${tab}/held`)
    await page.evaluate(runLoad, tab)
    return { tab, page, hasWorker }
  }
  const startTabs = () => Promise.all([true, true, false].map(startTab))
  /** Each tab must get on, so a call that hangs in any of them fails the test. */
  const makeProgress = async (tabs) => {
    const counts = () => tabs.map(({ tab }) => pushesByTab.get(tab) ?? 0)
    const before = counts()
    const least = () => Math.min(...counts().map((count, at) => count - before[at]))
    await expect
      .poll(least, { intervals: [20], timeout: 60_000 })
      .toBeGreaterThan(PUSHES_PER_KILL / 3)
  }

  let tabs = await startTabs()
  for (let kill = 0; kill < KILLS; kill++) {
    await makeProgress(tabs)
    if (kill % 3 === 0) {
      expect(await site.killWorkers()).toBe(1)
    } else if (kill % 3 === 1) {
      const at = (2 * Math.floor(kill / 3)) % tabs.length
      await site.crash(tabs[at].page)
      tabs[at] = await startTab(tabs[at].hasWorker)
    } else {
      await site.killBrowser()
      tabs = await startTabs()
    }
  }
  await makeProgress(tabs)
  await Promise.all(
    tabs.map(({ page }) => page.evaluate('stopPushing().then(() => held?.release())')),
  )
  await expect.poll(() => tabs[0].page.evaluate('q.count()'), { timeout: 60_000 }).toBe(0)
  await Promise.all(tabs.map(({ page }) => page.evaluate('consumer.stop()')))

  expect(errors).toEqual([])
  expect([...pushed].filter((name) => !jobsOf.has(name))).toEqual([])
  expect([...jobsOf].filter(([, ids]) => ids.size > 1)).toEqual([])
  const { totals } = await tabs[0].page.evaluate('q.stats()')
  expect(totals).toEqual({ pushed: jobsOf.size, done: jobsOf.size, failed: 0 })
  console.log(`${KILLS} kills, ${pushed.size} acknowledged pushes, ${jobsOf.size} jobs done`)
})
