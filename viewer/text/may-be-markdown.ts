export const mayBeMarkdown = (text = ''): boolean => /`|\*\*|https?:|^ *(?:#+|[-*+]) /m.test(text)
