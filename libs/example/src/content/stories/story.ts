export interface Story {
  title: string;
  description: string;
  priority: 1 | 2 | 3;
  later?: true;
  rules: string[];
  screens: string[];
  criteria: { given: string; when: string; then: string }[];
}

export const check = (given: string, when: string, then: string) => ({ given, when, then });
