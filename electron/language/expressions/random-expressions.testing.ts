import fc from 'fast-check';

type Sort = 'S' | 'N' | 'B' | 'L' | 'M';

/** In a form, `<S>` stands for a string, `<N>` a number, `<B>` a bool, `<L>` a sequence, `<M>` a mapping, `<A>` any of them, and `<T>` the sort being made. */
const forms = (text: string) => text.trim().split(/\s*(?:\n|;;)\s*/);

const LEAVES: Record<Sort, string[]> = {
  S: forms(String.raw`
    "a" ;; "b" ;; "" ;; "1" ;; "2.50" ;; "true" ;; "Hello, wörld" ;; " a b " ;; "a,b,,c" ;; "x\ny" ;; "e\u0301👍🏽" ;; "-3" ;; "a" ;; "b"`),
  N: forms(
    `0 ;; 1 ;; 2 ;; 3 ;; 1 ;; 2 ;; 0 ;; (-1) ;; 10 ;; 0.1 ;; 2.5 ;; (-7.25) ;; 1e3 ;; 1e-7 ;; 9007199254740993 ;; 1e30`,
  ),
  B: forms(`true ;; false`),
  L: forms(`
    [] ;; ["a", "b"] ;; [3, 1, 2] ;; ["b", 1, true] ;; tolist(["b", "a", "b"]) ;; toset(["b", "a"]) ;; toset([2, 10]) ;; [[1], [2, 3]]
    [{ a = "x", b = 1 }, { a = "y", b = 2 }] ;; tolist([{ a = 1 }, { a = 2 }]) ;; tolist([]) ;; compact([]) ;; [true, false]`),
  M: forms(`
    {} ;; { a = 1, b = 2 } ;; { a = "x", b = [1] } ;; tomap({ a = "x", c = "y" }) ;; tomap({ b = 1 }) ;; { a = { b = 1 } } ;; { b = null } ;; tomap({})`),
};

const RARE_LEAVES: Record<Sort, string[]> = {
  S: forms(`var.string ;; "id-\${var.string}" ;; var.ephemeral ;; tostring(null) ;; null ;; var.any`),
  N: forms(`var.number ;; length(var.list) ;; (var.bool ? 1 : 2) ;; tonumber(null) ;; null ;; var.any`),
  B: forms(`var.bool ;; tobool(null) ;; null ;; var.any`),
  L: forms(
    `var.list ;; var.set ;; var.tuple ;; var.objects ;; toset(["a", var.string]) ;; (true ? null : tolist([1])) ;; null ;; var.any`,
  ),
  M: forms(`var.map ;; var.object ;; (true ? null : tomap({ a = 1 })) ;; null ;; var.any`),
};

const FOR_ANY_SORT = forms(`
  (<B> ? <T> : <T>) ;; (<B> ? <T> : <T>) ;; (<B> ? <T> : <A>) ;; try(<T>, <T>) ;; coalesce(<T>, <T>) ;; sensitive(<T>) ;; "\${<T>}"
  [<T>, <A>][0] ;; { a = <T>, b = <A> }.a ;; <L>[<N>] ;; <M>[<S>] ;; <M>.a ;; element(<L>, <N>) ;; lookup(<M>, <S>, <T>) ;; one([<T>])
  nonsensitive(<T>) ;; jsondecode(jsonencode(<T>))`);

const BRANCHES: Record<Sort, string[]> = {
  S: forms(`
    "a\${<S>}" ;; "\${<N>}-\${<B>}" ;; "\${<S>} \${~ <S> ~} ." ;; "%{ if <B> }\${<S>}%{ else }no%{ endif }" ;; "<%{ if <B> }yes%{ endif }"
    "%{ for k, v in <L> }\${k}=\${<vS>},%{ endfor }" ;; "%{ for k, v in <M> ~} \${k} %{~ endfor }" ;; tostring(<N>) ;; tostring(<A>)
    upper(<S>) ;; lower(<S>) ;; title(<S>) ;; strrev(<S>) ;; trimspace(<S>) ;; trim(<S>, <S>) ;; trimprefix(<S>, <S>) ;; chomp(<S>)
    substr(<S>, <N>, <N>) ;; replace(<S>, <S>, <S>) ;; replace(<S>, "/[a-e]*/", <S>) ;; join(<S>, <L>) ;; jsonencode(<A>) ;; yamlencode(<A>)
    format("%s/%v", <S>, <A>) ;; format("%05.2f|%g|%e", <N>, <N>, <N>) ;; format("n-%d", <N>) ;; base64encode(<S>) ;; md5(<S>) ;; urlencode(<S>)`),
  N: forms(`
    (<N> + <N>) ;; (<N> - <N>) ;; (<N> * <N>) ;; (<N> / <N>) ;; (<N> % <N>) ;; (-<N>) ;; (<N> + <N> * <N> - <N>) ;; (<N> / <N> * <N>)
    abs(<N>) ;; ceil(<N>) ;; floor(<N>) ;; min(<N>, <N>) ;; max(<L>...) ;; signum(<N>) ;; sum([<N>, <N>]) ;; pow(<N>, 2) ;; tonumber(<S>)
    length(<L>) ;; length(<M>) ;; length(<S>) ;; (length(<S>) / length(<L>)) ;; index(<L>, <A>) ;; parseint(<S>, 16)`),
  B: forms(`
    (<B> && <B>) ;; (<B> || <B>) ;; (!<B>) ;; (<B> || <B> && <B>) ;; (<N> < <N>) ;; (<N> >= <N>) ;; (<N> <= <N>) ;; (<N> > <N>)
    (<A> == <A>) ;; (<S> == <S>) ;; (<N> != <N>) ;; (<L> == <L>) ;; (<M> != <M>) ;; (<A> != null) ;; can(<A>) ;; tobool(<S>)
    contains(<L>, <A>) ;; startswith(<S>, <S>) ;; endswith(<S>, <S>) ;; strcontains(<S>, <S>) ;; alltrue([<B>, <B>]) ;; anytrue([<B>, <B>]) ;; issensitive(<A>)`),
  L: forms(`
    [<A>] ;; [<A>, <A>] ;; [<S>, <S>, <N>] ;; [<L>, <L>] ;; [<M>, <M>] ;; tolist(<L>) ;; toset(<L>) ;; tolist([<L>, <L>]) ;; toset([<M>, <M>]) ;; tolist([<M>, <M>])
    [for k, v in <L> : <vA>] ;; [for k, v in <M> : [k, <vA>] if <vB>] ;; [for k, v in <L> : v if <vB>] ;; (<A>[*]) ;; (<L>[*].a) ;; (<L>.*.a) ;; (<L>[*][0]) ;; (<M>[*].a)
    concat(<L>, <L>) ;; flatten(<L>) ;; distinct(<L>) ;; compact(<L>) ;; reverse(<L>) ;; sort(<L>) ;; slice(<L>, <N>, <N>) ;; chunklist(<L>, <N>)
    keys(<M>) ;; values(<M>) ;; split(<S>, <S>) ;; range(<N>) ;; coalescelist(<L>, <L>) ;; formatlist("%v:%v", <L>, <A>) ;; regexall("[a-z]", <S>)
    setunion(<L>, <L>) ;; setintersection(<L>, <L>) ;; setsubtract(<L>, <L>) ;; setproduct(<L>, ["x", <S>])`),
  M: forms(`
    { a = <A> } ;; { a = <A>, b = <A> } ;; { (<S>) = <A>, c = <S> } ;; tomap(<M>) ;; tomap({ a = <L>, b = <L> }) ;; tomap({ a = <M>, b = <M> })
    { for k, v in <M> : k => <vA> } ;; { for k, v in <L> : <vS> => k } ;; { for k, v in <L> : <vS> => v... if <vB> }
    merge(<M>, <M>) ;; merge(<L>...) ;; zipmap([<S>, <S>], <L>) ;; transpose({ a = <L> }) ;; ephemeralasnull(<M>)`),
};

const SORTS = ['S', 'N', 'B', 'L', 'M'] as const;

/** `<vS>` and the like are inside a loop, and so may use its `k` and `v`. `mischief` is the share of wrong sorts, in percent. */
function build(choices: Iterator<number>, mischief: number): string {
  const roll = (sides: number) => choices.next().value % sides;
  const pick = <Item>(items: readonly Item[]) => items[roll(items.length)]!;
  const make = (wanted: Sort, depth: number, inLoop: boolean): string => {
    const sort = roll(100) < mischief ? pick(SORTS) : wanted;
    if (inLoop && roll(4) === 0) return pick(['k', 'v', 'v']);
    if (depth === 0 || roll(5) === 4) return pick((roll(7) === 0 ? RARE_LEAVES : LEAVES)[sort]);
    return pick(roll(4) === 0 ? FOR_ANY_SORT : BRANCHES[sort]).replace(
      /<(v?)([SNBLMAT])>/g,
      (_, loop, hole) =>
        make(hole === 'T' ? sort : hole === 'A' ? pick(SORTS) : hole, depth - 1, inLoop || loop === 'v'),
    );
  };
  return make(pick(SORTS), 1 + roll(3), false);
}

export function randomExpressions(seed: number, count: number, mischief = 4): string[] {
  const [choices] = fc.sample(fc.infiniteStream(fc.nat()), { seed, numRuns: 1, unbiased: true });
  const distinct = new Set<string>();
  while (distinct.size < count) distinct.add(build(choices!, mischief));
  return [...distinct];
}
