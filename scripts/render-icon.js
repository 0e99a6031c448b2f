// An Electron main script: Chromium draws the SVG on a canvas, which keeps its transparency.
import fs from 'node:fs';
import { app, BrowserWindow, nativeImage } from 'electron';

const size = 1024;
/** Linux desktops look for these. */
const themeSizes = [16, 32, 48, 64, 128, 256, 512];

/** @returns {Promise<void>} */
async function render() {
  const svg = fs.readFileSync(new URL('../assets/icon.svg', import.meta.url), 'base64');
  const window = new BrowserWindow({ show: false });
  await window.loadURL('about:blank');
  const png = await window.webContents.executeJavaScript(`(async () => {
    const image = Object.assign(new Image(), { src: 'data:image/svg+xml;base64,${svg}' });
    await image.decode();
    const canvas = Object.assign(document.createElement('canvas'), { width: ${size}, height: ${size} });
    canvas.getContext('2d').drawImage(image, 0, 0, ${size}, ${size});
    return canvas.toDataURL();
  })()`);
  const icon = nativeImage.createFromDataURL(png);
  const assets = new URL('../assets/', import.meta.url);
  fs.writeFileSync(new URL('icon.png', assets), icon.toPNG());
  fs.mkdirSync(new URL('icons', assets), { recursive: true });
  for (const width of themeSizes)
    fs.writeFileSync(new URL(`icons/${width}x${width}.png`, assets), icon.resize({ width }).toPNG());
  app.quit();
}

app
  .whenReady()
  .then(render)
  .catch((error) => {
    console.error(error);
    app.exit(1);
  });
