import { outbox } from 'dueq'
import { openQueue } from 'dueq/browser'
import { mainJob } from './main-job.js'

window.box = outbox(openQueue('requests'), { owner: () => 'ann' })

Promise.all([openQueue('shared'), openQueue('own', { worker: false })].map(mainJob)).then(
  (lines) => {
    document.title = lines.join('; ')
  },
)
