import streamlit as st

from lsr.geometry import bounds
from lsr.ui import page, settings
from lsr.ui.streaming import FIRST_SAMPLES
from lsr.ui.views import cones, surface
from lsr.ui.views.cone_choice import View, cone_controls, explain_oddities

ODD_CONES = {
    "Three normals that leave nothing": "1_0_-1_1_-1_-1",
    "A repeated normal": "1_0_1_2_1_0",
    "Two opposite normals": "1_0_1_2_-1_0",
}


def disagreement(view: View) -> None:
    choice = view.choice
    V, U = choice.pair(view.theta)
    explain_oddities(choice, V, U)
    (cones.draw_steps if view.turn == "steps" else cones.draw_disagreement)(view, V, U)
    k, d = choice.k, choice.d
    page.prose(f"""
        ### Why more faces hardly matter
        One halfspace turned by θ changes its mind on Gaussian mass θ/π, so k of them might seem to move
        kθ/π. But a face only matters where it really bounds the cone. **Claim 3** says that turning one
        face of area Γ moves at most c·θ·Γ·√log(1 + 1/Γ), for small θ. Turn the faces one after another,
        use that their areas add up to a constant, and you have **Lemma 4**: at most c·θ·√log k.

        The paper leaves c open. *Our* bounds fill it in (`docs/proofs.md`, not peer reviewed): the slope
        is at most B(k, 1) = {bounds.cone_slope(k):.3f} for k = {k} faces, and at most
        {bounds.dimension_slope(d):.3f} in d = {d} dimensions however many faces there are. Claim 3 holds with
        c = √2, but only as θ → 0: a face that touches nothing can still cut in after a finite turn.
    """)
    cones.draw_slopes(choice)
    page.prose("""
        The *tight family* starts from one halfspace written k times, and tilts each copy its own way. That
        needs room: with only two or three dimensions, new faces soon have nowhere new to go.

        ### Two ways to estimate it
        *Counting* draws Gaussian points and sees how many are in just one cone; at a small angle nearly
        all are wasted. The *sweep* stops the turn at a random moment, finds the boundary along a random
        great circle, and measures how fast it moves there, so its precision does not depend on θ. At wide
        angles it hands over to counting. With nothing counted, the interval is an upper limit.
    """)
    if view.turn == "steps":
        shown = f"""
            from lsr.geometry.disagreement import face_by_face

            print("sum of the steps", face_by_face(V, U, seed={choice.seed}).total.value)
        """
    else:
        shown = f"""
            from lsr.geometry.disagreement import disagreement_stream

            # lsr.cone_disagreement(V, U) runs this stream until it is within 1%.
            stream = disagreement_stream(V, U, seed={choice.seed}, method="{view.method}")
            print("first estimate", stream.advance({FIRST_SAMPLES}).value)
        """
    exactly = 'print("exact", exact.disagreement(V, U))' * choice.is_exact
    page.show_code(choice.code(view.theta), shown, exactly)


def area(view: View) -> None:
    choice = view.choice
    V = surface.chosen_cone(choice, view.of_learned)
    explain_oddities(choice, V)
    surface.draw_area(view, V)
    page.prose(f"""
        ### Why the total stays bounded
        A new face brings its own area, but cuts away at least as much from the others. To see why, draw a
        random great circle. It crosses the boundary of a convex cone twice or not at all, and that makes
        Γ = Pr[the circle meets the cone] ÷ √(2π). The estimate above counts just those circles.

        So Γ ≤ 1/√(2π) = {bounds.HALFSPACE_AREA:.3f}, which a halfspace attains. The paper needs only a
        constant, and cites Nazarov's Γ ≤ 1 (**Lemma 5**); the sharp form is *ours* (`docs/proofs.md`, not
        peer reviewed). In the plane the circle is the whole horizon, so every cone with an inside has
        exactly that area.

        ### What Gaussian surface area is
        Take the shell of points inside the cone and within δ of its boundary. Its Gaussian mass, divided by
        δ, tends to Γ as the shell gets thin.
    """)
    surface.draw_shell(view, V)
    name = "U" if view.of_learned else "V"
    shown = f"""
        from lsr.geometry.surface import surface_stream

        # lsr.surface_area({name}) runs this stream until it is within 1%.
        stream = surface_stream({name}, seed={choice.seed})
        print("first estimate", stream.advance({FIRST_SAMPLES}).value)
    """
    exactly = f'print("exact", exact.face_areas({name}).sum())' * choice.is_exact
    page.show_code(choice.code(None), shown, exactly)


def what_to_try(view: View) -> str:
    if not view.turning:
        return (
            "A cone's *Gaussian surface area* Γ is its boundary, weighted by the Gaussian density. "
            "**Add faces and try to push Γ past 1/√(2π).**"
        )
    if view.choice.solved:
        return (
            "The points where one label comes first form a *cone*: v by the true W\\*, u by the learned W. "
            "θ is the largest angle between their faces. **Raise N, then press Play.**"
        )
    action = "Drag a normal or slide θ" if view.choice.has_handles and view.turn != "steps" else "Slide θ"
    return (
        "A *cone* is where v·x ≥ 0 for each of its k normals v. Turn them by θ, and some Gaussian mass "
        f"changes sides. **{action}, then press Play.**"
    )


lead = st.container()
view = cone_controls()
with lead:
    page.lead(what_to_try(view))
(disagreement if view.turning else area)(view)
with st.container(horizontal=True, vertical_alignment="center"):
    st.markdown("Try an odd cone:", width="content")
    for title, normals in ODD_CONES.items():
        tab = settings.view().get("view")
        page.link(title, "cones", {**settings.shared(), "view": tab, "cones": "hand", "dim": 2, "v": normals})
