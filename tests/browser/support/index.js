export * from './chromium.js';
export * from './pixels.js';
export * from './server.js';
export * from './touch.js';
