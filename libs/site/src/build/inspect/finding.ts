export interface Finding {
  category: 'broken_link' | 'missing_image' | 'alt_text' | 'title' | 'description' | 'accessibility';
  page: string;
  /** The same from one build to the next: a link's target, an image's source, axe's rule, or nothing. */
  subject: string;
  detail: string;
}
