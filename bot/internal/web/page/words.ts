type Phrases = Record<string, string | undefined>;

let languages: Record<string, Phrases | undefined> = {};

export async function loadWords(): Promise<void> {
  languages = (await (await fetch("words.json")).json()) as typeof languages;
  // Until the bot has said what the member reads, the browser's language must do.
  const { language, script } = new Intl.Locale(navigator.language).maximize();
  speak([`${language}-${script ?? ""}`, language].find((tag) => tag in languages) ?? "en");
}

export function speak(language: string): void {
  document.documentElement.lang = language;
}

export function say(word: string): string {
  return languages[document.documentElement.lang]?.[word] ?? word;
}
