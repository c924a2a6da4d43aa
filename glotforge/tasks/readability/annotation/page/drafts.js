// A rater's unsent work in this tab, by batch key: the ratings, and the saved revision that they change.

export class Drafts {
  constructor(rater) {
    this.item = `drafts of ${rater.normalize("NFKC").toLowerCase().replace(/\s+/g, " ")}`;
    this.all = JSON.parse(sessionStorage.getItem(this.item)) ?? {};
  }

  get keys() {
    return Object.keys(this.all);
  }

  of(batch) {
    return this.all[batch.key];
  }

  /** Ratings that equal the saved ones are no draft. */
  keep(batch, ratings, revision = batch.revision) {
    if (areEqual(ratings, savedRatings(batch))) delete this.all[batch.key];
    else this.all[batch.key] = { ratings, revision };
    sessionStorage.setItem(this.item, JSON.stringify(this.all));
  }

  drop(batch) {
    this.keep(batch, savedRatings(batch));
  }
}

export const savedRatings = (batch) => batch.sentences.map(({ id, label }) => [id, label]);
export const areEqual = (one, other) => JSON.stringify(one) === JSON.stringify(other);
