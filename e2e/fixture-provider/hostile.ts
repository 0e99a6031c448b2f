/** Text that tries to be something else: in a terminal, in a page, in Markdown and in HCL. */
export const HOSTILE = [
  'HOSTILE \u001b]0;title\u0007\u001b[2J\u009b31m\b\r\u202egnp.exe\u2068\u2028',
  '<img src=x onerror="window.attacked=1"><script>window.attacked=1</script>',
  '![image](https://example.test/a.png) [script](javascript:attacked=1) [file](file:///a) [web](https://example.test/a)',
  '``` */ "${upper("a")} $${b} %{ if true }\\',
  'EOT',
  'injected = true\n',
].join('\n');

/** What must never be sent to a terminal as it is. */
export const ACTIVE_CHARACTER = /(?![\n\t])[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/u;

/** What the provider adds to its descriptions, diagnostics and log lines. */
export const said = process.env.FIXTURE_HOSTILE === '1' ? HOSTILE : '';
