import request from 'supertest';
import { Client } from './client.js';

/** Uses an invitation or a sent link, as the page at /join does. */
export const useLink = (url: string, link: string) =>
  request(url).post('/sign-in').auth(new URL(link).hash.slice(1), { type: 'bearer' });

export const cookieFrom = ({ headers }: request.Response): string => headers['set-cookie'][0].split(';')[0];

/** Someone who was invited and has joined, with a browser's cookie and a token of their own. */
export async function colleague(owner: Client, role: string, grants?: object, name = `A ${role}`) {
  const { url } = owner;
  const { id, link } = (await owner.post('/api/invitations', { name, role, grants }).expect(201)).body;
  const Cookie = cookieFrom(await useLink(url, link).expect(200));
  const made = await request(url)
    .post('/api/tokens')
    .set({ Cookie, Origin: url })
    .send({ name: 'First' })
    .expect(201);
  const { token, id: tokenId } = made.body;
  return { id, Cookie, token, tokenId, client: new Client(url, token) };
}
