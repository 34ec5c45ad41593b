import { readFileSync } from 'node:fs';
import type { ContentBlockParam } from '@anthropic-ai/sdk/resources/messages';
import { note, textBlock } from '#agent';
import { type Brief, listed, type Task } from '#domain';
import { packagePath, type Site } from '#settings';
import { modelCopyOf, type Workspace } from '#site';
import { imageBlock } from './images.js';

const guideCharacters = 30_000;
const skillFile = /^\.claude\/skills\/([^/]+)\/SKILL\.md$/;
const generalSkill = readFileSync(packagePath('services', 'web-designer', 'ui-skill.md'), 'utf8');

const tagged = (tag: string, content: string) => textBlock(`<${tag}>\n${content}\n</${tag}>`);

/** Reads what a turn opens with. A transcript that goes on needs only why this turn runs. */
export async function readOpening(site: Site, task: Task, brief: Brief, workspace: Workspace) {
  const { name, scope, media, mediaUrl, build } = site;
  const facts = {
    name,
    hasBuild: build !== undefined,
    writable: scope ?? 'all but configuration',
    media,
    mediaUrl,
  };
  const aboutSite = [
    tagged('site', JSON.stringify(facts)),
    ...(await guides(workspace)),
    tagged('files', await workspace.list()),
  ];

  const followUps = task.followUps.map((text) => [
    note('follow_up', 'The person looked at your change, and asks:'),
    textBlock(text),
  ]);
  const repair = task.work?.repairNote === undefined ? undefined : [note('repair', task.work.repairNote)];
  const goOn = [note('retry', 'Your last turn was interrupted. Your files are as you left them; go on.')];

  return (isNewTranscript: boolean, changed: string[]): ContentBlockParam[] => {
    if (!isNewTranscript) return repair ?? followUps.at(-1) ?? goOn;
    const begun =
      changed.length > 0
        ? [note('resumed', `You have already changed ${listed(changed)}. Go on from there.`)]
        : [];
    return [...aboutSite, ...briefBlocks(site, brief), ...followUps.flat(), ...begun, ...(repair ?? [])];
  };
}

/** `AGENTS.md` and the brand skill are always read. Other skills are named, to be read where they apply. */
async function guides(workspace: Workspace): Promise<ContentBlockParam[]> {
  const skills = (await workspace.paths('.claude/skills')).filter((path) => skillFile.test(path));
  const isBrand = (path: string) => skillFile.exec(path)?.[1] === 'brand';
  const blocks = skills.length === 0 ? [tagged('guide', generalSkill)] : [];

  for (const path of ['AGENTS.md', ...skills.filter(isBrand)]) {
    const text = await workspace.text(path);
    const rest = text && text.length > guideCharacters ? '\n[Clipped: read the rest with read_file.]' : '';
    if (text) blocks.push(tagged('guide', `${path}:\n\n${text.slice(0, guideCharacters)}${rest}`));
  }
  const describe = async (path: string) =>
    `${path}: ${/^description:\s*(.{0,300})/m.exec((await workspace.text(path)) ?? '')?.[1] ?? ''}`;
  const others = await Promise.all(
    skills
      .filter((path) => !isBrand(path))
      .slice(0, 100)
      .map(describe),
  );
  return others.length > 0 ? [...blocks, tagged('skills', others.join('\n'))] : blocks;
}

function briefBlocks({ media, mediaUrl }: Site, brief: Brief): ContentBlockParam[] {
  const { page, instructions, draft, images, videos, element, findings, screen } = brief;
  const facts = {
    page,
    videos: videos.length > 0 ? videos : undefined,
    pickedElement: element,
    findings: findings?.map(({ page, subject, detail }) => ({ page, subject, detail })),
    prototypeScreen: screen && {
      name: screen.name,
      html: screen.html,
      annotations: screen.annotations,
      rules: screen.rules,
    },
  };
  return [
    tagged('brief', JSON.stringify(facts)),
    ...images.flatMap(({ id, file, width, height }) => [
      tagged(
        'image',
        JSON.stringify({ path: `${media}/${file}`, url: `${mediaUrl}/${file}`, width, height }),
      ),
      imageBlock(modelCopyOf(id)),
    ]),
    ...(draft === undefined ? [] : [tagged('draft', draft)]),
    textBlock(instructions),
  ];
}
