import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';

export const dist = fileURLToPath(new URL('../../../dist/', import.meta.url));

/**
 * Serves a folder on a free loopback port.
 *
 * `routes` maps a path to what is served in place of the file there: HTML text, or
 * `{ body, type, status, headers }`. `add(html)` serves a page at a new path and returns its address.
 */
export async function serve(folder = dist) {
  const files = sirv(folder, { dev: true });
  const routes = new Map();
  const server = createServer((request, response) => {
    const route = routes.get(new URL(request.url, url).pathname);
    if (route === undefined) return files(request, response);
    const { body, type = 'text/html; charset=utf-8', status = 200, headers } =
      typeof route === 'string' ? { body: route } : route;
    response.writeHead(status, { 'content-type': type, ...headers }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;

  return {
    url,
    routes,
    add(route) {
      const name = `page-${routes.size}.html`;
      routes.set(`/${name}`, route);
      return url + name;
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
