/** They would point the command at another repository, or colour its JSON. */
const MISLEADING = /^(?:GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE)|GH_FORCE_TTY|CLICOLOR_FORCE|FORCE_COLOR)$/

/** For a program of the user's whose output we read. */
export function environmentIn(folder: string): NodeJS.ProcessEnv {
  // Our launcher sets the certificates aside, and this may well be a Node program behind a proxy.
  const { DAILIES_CA_CERTS, ...ours } = process.env
  const kept = Object.entries(ours).filter(([name]) => !MISLEADING.test(name))
  return { NODE_EXTRA_CA_CERTS: DAILIES_CA_CERTS, ...Object.fromEntries(kept), PWD: folder, NO_COLOR: '1' }
}
