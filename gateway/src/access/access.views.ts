import { z } from 'zod';
import { personRoles } from '#access';
import { view } from '../http/openapi.js';

const grants = view(
  'Grants',
  z.object({ everything: z.boolean(), projects: z.array(z.string()), sites: z.array(z.string()) }),
);
const scope = z.object({ project: z.string() }).optional().describe("Present for a coding agent's token");
const named = z.object({ id: z.string(), name: z.string() });
const withTerms = named.extend({ role: z.enum(personRoles), grants });

export const meView = view(
  'Me',
  withTerms.extend({
    scope,
    may: z.object({
      write: z.boolean().describe('In the projects and sites that are granted'),
      createProjects: z.boolean(),
      setBudgets: z.boolean(),
      nameCodebases: z.boolean(),
      setModelKey: z.boolean(),
      managePeople: z.boolean(),
    }),
  }),
);

export const nameList = view('Names', z.object({ people: z.array(named) }));

const person = view(
  'Person',
  withTerms.extend({
    isFirstOwner: z.boolean().describe("The operator's seat, which stays an owner"),
    invitedBy: z.string().optional(),
    joinedAt: z.string().optional(),
    revoked: z.object({ by: z.string(), at: z.string() }).optional(),
  }),
);
const invitation = view('Invitation', withTerms.extend({ invitedBy: z.string(), expiresAt: z.string() }));
export const peopleView = view(
  'People',
  z.object({ people: z.array(person), invitations: z.array(invitation) }),
);

const token = view('BearerToken', named.extend({ personId: z.string(), scope, createdAt: z.string() }));
export const tokenList = view('BearerTokenList', z.object({ tokens: z.array(token) }));

const shownOnce = z
  .string()
  .optional()
  .describe('Shown only here. A request repeated with its Idempotency-Key gets the id alone');
export const issuedLink = view('IssuedLink', z.object({ id: z.string(), link: shownOnce }));
export const issuedToken = view('IssuedToken', z.object({ id: z.string(), token: shownOnce }));
