/** The one that most lines of the text end in. */
export function lineEndingOf(text: string): string {
  const count = (ending: string) => text.split(ending).length - 1;
  return count('\r\n') * 2 > count('\n') ? '\r\n' : '\n';
}
