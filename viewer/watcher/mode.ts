/** Whether this is the read-only site that `dailies export` wrote, which has no watcher and no token. */
export const isExport: boolean = document.documentElement.hasAttribute('data-export')
