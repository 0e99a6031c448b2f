import { formatAddress, formatBlockAddress } from '../../common/addresses/resource.ts';
import { UniqueNames } from '../../common/imports/names.ts';
import { diagnosticsOf, warningDiagnostic } from '../../common/values/diagnostics.ts';
import { compareText } from '../../common/values/text.ts';
import { addEdge, addEdgesAvoidingCycles, type Edges, reachable } from '../../engine/graph/dag.ts';
import {
  type Adoption,
  judgeAdoptions,
  type Judgement,
  type Judges,
} from '../../engine/import/existing-blocks.ts';
import { pendingMoves } from '../../engine/import/pending-moves.ts';
import { ReferenceIndex } from '../../engine/import/references.ts';
import { SecretIndex, secretsOf, showsSecret } from '../../engine/import/secret-texts.ts';
import type { LiveObject } from '../../engine/lifecycle/objects.ts';
import { inSlices } from '../../engine/pace.ts';
import type { Examiner } from './examiner.ts';
import { workspaceSecrets } from './known-secrets.ts';
import {
  applyJudgement,
  type Entrant,
  type Member,
  memberOf,
  nameGivers,
  reject,
  rivalFinder,
} from './members.ts';
import { isTaken, type Piece, PieceWriter } from './pieces.ts';
import type { ImportMode } from './types.ts';

export interface Composition {
  readonly members: readonly Member[];
  /** By key, for every row that has a text, whether or not it is taken. */
  readonly pieces: ReadonlyMap<number, Piece>;
  /** A row's text without references, to be written by itself. */
  alone(key: number): Piece | undefined;
  /** A taken row's object, as the state is to have it. */
  stored(piece: Piece): LiveObject;
}

const NEEDS_IDENTITY = warningDiagnostic(
  'The import block names an identity',
  'OpenTofu 1.11 refuses that. To use it, give the row an id, or import into the state.',
);

/** Settles what depends on the rows together. It asks providers only about blocks that are already written. */
export class Composer {
  private readonly examiner: Examiner;
  private readonly judges: Judges;
  private judged:
    { readonly asked: readonly unknown[]; readonly judgements: Map<string, Judgement> } | undefined;

  constructor(examiner: Examiner, parallelism: number | undefined, signal: AbortSignal) {
    this.examiner = examiner;
    this.judges = { plan: examiner.access.plan, providers: examiner.providers, parallelism, signal };
  }

  async compose(entrants: readonly Entrant[], mode: ImportMode): Promise<Composition> {
    const members: Member[] = [];
    await inSlices(entrants, (entrant) => members.push(memberOf(entrant)));
    await inSlices(
      members.toSorted((a, b) => Number(b.selected) - Number(a.selected)),
      rivalFinder(),
    );
    this.checkMode(members, mode);
    await this.judge(members.filter(({ status }) => status === 'running'));

    const distinct = members.filter(({ original }) => !original);
    const references = new ReferenceIndex<Member>();
    await inSlices(distinct, (member) => references.add(member));
    await this.findSecrets(members, references);
    await inSlices(nameGivers(members, this.examiner.placer.takenAddresses), (giveName) => giveName());

    const { configuration, undeclaredInputs } = this.examiner.access.files;
    const variables = new UniqueNames([...configuration.root.variables.keys(), ...undeclaredInputs]);
    const writers = new Map(distinct.map((member) => [member.key, new PieceWriter(member, variables)]));
    const { pieces, edges } = await this.writeAll(distinct, writers, references);
    const byBlock = new Map(distinct.map((member) => [formatBlockAddress(member.address), member]));
    return {
      members,
      pieces,
      alone: (key) => writers.get(key)?.write(),
      stored: ({ member, value }) => {
        const { address, object, candidate } = member;
        if (candidate.placement.target.kind === 'existing') return object;
        const block = formatBlockAddress(address);
        const inherited = (id: string): readonly string[] => {
          const { provider, target } = byBlock.get(id)?.candidate.placement ?? candidate.placement;
          return this.judges.plan.planning.input.dependencies.all(
            target.kind === 'existing' ? id : provider.id,
          );
        };
        const all = new Set([...reachable(edges, [block])].flatMap((id) => [id, ...inherited(id)]));
        all.delete(block);
        return { ...object, address, value, dependencies: [...all].sort(compareText) };
      },
    };
  }

  /** What only the other mode can take, or takes better. */
  private checkMode(members: readonly Member[], mode: ImportMode): void {
    const stoppedMove = pendingMoves(this.judges.plan.planning.input.entries);
    for (const member of members.filter(({ original }) => !original)) {
      const { found, placement } = member.candidate;
      if (mode === 'config-only' && 'identity' in found.key)
        member.diagnostics = [...member.diagnostics, NEEDS_IDENTITY];
      if (mode === 'config-only' && found.hasCompanions)
        reject(
          member,
          'No import block can stand for it',
          'The provider gives several objects for it. Import it into the state instead.',
        );
      const moving = mode === 'state' && placement.target.kind === 'existing' && stoppedMove(member.address);
      if (moving)
        reject(
          member,
          'A move is not applied yet',
          `With this object in state, ${formatAddress(moving)} might not be moved, and would then be destroyed. ` +
            'Apply the move first, or take only the configuration.',
        );
    }
  }

  private async judge(members: readonly Member[]): Promise<void> {
    const asked = members.flatMap(({ candidate, selected }) => [candidate, selected]);
    const { judged } = this;
    if (judged?.asked.length !== asked.length || judged.asked.some((each, index) => each !== asked[index])) {
      const adoptions = members.map(({ address, candidate, selected, signal }): [string, Adoption] => [
        formatAddress(address),
        {
          ...candidate.found,
          object: { ...candidate.found.object, address },
          address,
          isWanted: selected,
          signal,
        },
      ]);
      this.judged = { asked, judgements: await judgeAdoptions(this.judges, new Map(adoptions)) };
    }
    for (const member of members)
      applyJudgement(
        member,
        this.judged?.judgements.get(formatAddress(member.address)) ?? { diagnostics: [] },
      );
  }

  private async findSecrets(members: readonly Member[], references: ReferenceIndex<Member>): Promise<void> {
    const own = new Map<Member, readonly string[]>();
    const index = new SecretIndex();
    await inSlices(members, (member) => own.set(member, secretsOf(member.block, member.object.value)));
    // A parameter that holds a network's id does not make that id a secret.
    const isPublic = (text: string): boolean =>
      references.ownersOf(text).some((owner) => !own.get(owner)?.includes(text));
    await inSlices(
      [...workspaceSecrets(this.examiner), ...[...own.values()].flat()],
      (secret) => isPublic(secret) || index.add(secret),
    );
    for (const [member, secrets] of own)
      member.isSecret = (text) => index.occursIn(text) || secrets.some((secret) => showsSecret(text, secret));
  }

  private async writeAll(
    members: readonly Member[],
    writers: ReadonlyMap<number, PieceWriter>,
    references: ReferenceIndex<Member>,
  ): Promise<{ pieces: Map<number, Piece>; edges: Edges }> {
    const pieces = new Map<number, Piece>();
    const blockOf = ({ address }: Member): string => formatBlockAddress(address);
    const write = (member: Member, mayReferTo?: (other: Member) => boolean): void => {
      pieces.delete(member.key);
      try {
        const piece = writers.get(member.key)?.write(isTaken(member) ? references : undefined, mayReferTo);
        if (piece) pieces.set(member.key, piece);
      } catch (error) {
        Object.assign(member, { status: 'invalid', diagnostics: diagnosticsOf(error), change: undefined });
      }
    };
    await inSlices(members, (member) => write(member));

    const edges: Edges = new Map();
    for (const member of members) addEdge(edges, blockOf(member));
    const referring = [...pieces.values()].filter(({ referred }) => referred.size > 0);
    const wishes = referring.flatMap(({ member, referred }) =>
      [...referred].filter(isTaken).map((other) => [blockOf(member), blockOf(other)] as const),
    );
    addEdgesAvoidingCycles(edges, wishes);
    await inSlices(referring, ({ member, referred }) => {
      const isKept = (other: Member): boolean =>
        isTaken(other) && edges.get(blockOf(member))?.has(blockOf(other)) === true;
      if (![...referred].every(isKept)) write(member, isKept);
    });
    return { pieces, edges };
  }
}
