import { limits } from '#domain';
import { ListOf, needed, optional, OptionalId, Text } from '../http/fields.js';

class Attachment {
  /** A file's name or, without `text`, its path in the project's codebase. */
  @Text(1_000) name!: string;
  @Text(limits.messageCharacters, optional) text?: string;
}

export class NewMessage {
  @Text(limits.messageCharacters) text!: string;

  @ListOf(
    Attachment,
    limits.documentsPerMessage,
    "Sources for rules. One without text is read from the project's codebase, by its name as a path",
  )
  documents?: Attachment[];
}

class Answer {
  @Text(200) id!: string;
  @Text(limits.messageCharacters) answer!: string;
}

export class FormAnswers {
  @Text(200) formId!: string;
  @ListOf(Answer, 100, 'A question may be left out', needed) answers!: Answer[];
}

export class ManualOffer {
  @Text(200) toAgent!: string;
  @Text(200, optional) fromAgent?: string;
  @OptionalId("The event id of an artifact's current version") artifactId?: string;
  @Text(10_000, optional) summary?: string;

  // For the web designer. `page` is as in a brief, and by default "new".
  @Text(200, optional) site?: string;
  @Text(200, optional) screen?: string;
  @Text(500, optional) page?: string;
}

export class Denial {
  @Text(limits.messageCharacters) reason!: string;
}
