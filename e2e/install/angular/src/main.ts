import { Component, isDevMode } from '@angular/core'
import { bootstrapApplication } from '@angular/platform-browser'
import { provideServiceWorker } from '@angular/service-worker'
import { openQueue } from 'dueq/browser'
import { mainJob } from './main-job.js'
// The test writes this file and its worker, from the manual.
import { uploads } from './queue'

@Component({ selector: 'app-root', template: 'An app' })
class App {
  constructor() {
    // The second does not follow the manual, and so has no worker.
    Promise.all([uploads, openQueue('other')].map(mainJob)).then((lines) => {
      document.title = lines.join('; ')
    })
  }
}

bootstrapApplication(App, {
  providers: [provideServiceWorker('ngsw-worker.js', { enabled: !isDevMode() })],
})
