// An Electron main script: Chromium draws the SVG on a canvas, which keeps its transparency.
import fs from 'node:fs';
import { app, BrowserWindow, nativeImage } from 'electron';

const size = 1024;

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
  fs.writeFileSync(
    new URL('../assets/icon.png', import.meta.url),
    nativeImage.createFromDataURL(png).toPNG(),
  );
  app.quit();
}

app
  .whenReady()
  .then(render)
  .catch((error) => {
    console.error(error);
    app.exit(1);
  });
