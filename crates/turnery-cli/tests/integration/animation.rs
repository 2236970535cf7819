//! Animations, read back frame by frame and compared with single pictures.

use std::{fs, io::Cursor};

use crate::folder::Folder;

const TURNTABLE: &str = "render cube.obj --size 96x64 --backend cpu --turntable";
const WIDTH: usize = 96;

type Pixels = Vec<[u8; 4]>;

/// Each frame as a player shows it, and its delay in hundredths of a second.
fn play_gif(folder: &Folder, name: &str) -> Vec<(Pixels, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(fs::File::open(folder.path(name)).unwrap()).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let mut canvas = vec![[0; 4]; WIDTH * 64];
    let show = |frame: gif::Frame| {
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, pixel) in frame.buffer.as_chunks::<4>().0.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            canvas[(top + at / width) * WIDTH + left + at % width] = *pixel;
        }
        let shown = canvas.clone();
        if frame.dispose == gif::DisposalMethod::Background {
            canvas.fill([0; 4]);
        }
        (shown, frame.delay)
    };
    decoder.into_iter().map(Result::unwrap).map(show).collect()
}

#[test]
fn a_turntable_goes_round_once_and_every_format_shows_the_same_frames() {
    let folder = Folder::with_cube();
    for output in ["new/frames/%04d.png", "turn.gif", "turn.apng"] {
        folder.ok(&format!("{TURNTABLE} --duration 0.2 --fps 30 -o {output}"));
    }
    assert_eq!(fs::read_dir(folder.path("new/frames")).unwrap().count(), 6);
    let frames: Vec<_> = (0..6).map(|frame| folder.png(&format!("new/frames/000{frame}.png"))).collect();
    assert!(frames[0].count_of(0) > 200 && frames[3].count_of(0) == 0, "the red front turns away");

    let gif = play_gif(&folder, "turn.gif");
    assert_eq!(gif.iter().map(|frame| frame.1).collect::<Vec<_>>(), [3, 4, 3, 3, 4, 3]);
    for ((shown, _), frame) in gif.iter().zip(&frames) {
        let errors = shown.as_flattened().iter().zip(frame.pixels.as_flattened()).map(|(a, b)| a.abs_diff(*b));
        assert!(errors.max().unwrap() < 24);
        assert_eq!(shown[..WIDTH], gif[0].0[..WIDTH], "the background does not flicker");
    }

    let mut apng = png::Decoder::new(Cursor::new(fs::read(folder.path("turn.apng")).unwrap())).read_info().unwrap();
    let (mut canvas, mut patch) = (vec![[0; 4]; WIDTH * 64], vec![[0; 4]; WIDTH * 64]);
    for frame in &frames {
        apng.next_frame(patch.as_flattened_mut()).unwrap();
        let place = apng.info().frame_control.unwrap();
        assert_eq!(place.delay_den / place.delay_num, 30);
        for at in 0..place.width * place.height {
            let (x, y) = (place.x_offset + at % place.width, place.y_offset + at / place.width);
            canvas[y as usize * WIDTH + x as usize] = patch[at as usize];
        }
        assert!(canvas == frame.pixels);
    }
}

#[test]
fn a_gif_with_a_clear_background_leaves_no_trail() {
    let folder = Folder::with_cube();
    for output in ["%d.png", "turn.gif"] {
        folder.ok(&format!("{TURNTABLE} --duration 1 --fps 3 --background transparent -o {output}"));
    }
    let (gif, last) = (play_gif(&folder, "turn.gif"), folder.png("2.png"));
    assert!(gif[2].0.iter().zip(&last.pixels).all(|(shown, drawn)| (shown[3] > 0) == (drawn[3] >= 128)));
}

#[test]
fn mistakes_are_explained_and_write_nothing() {
    let folder = Folder::with_cube();
    for (arguments, status, cause) in [
        ("-o a.png", 2, ".gif or .apng"),
        ("--out-dir stills", 2, "still pictures"),
        ("-o a.gif --fps 60", 2, "at most 50"),
        ("-o a.gif --fps 0", 2, "frames a second"),
        ("-o a.apng --duration 99999", 2, "limit"),
        ("-o a.gif --sweep size=1", 2, "NAME=FROM..TO"),
        ("-o frames/%04d.png --sweep size=1..2", 1, "`size`"),
        ("-o missing/a.gif", 1, "missing/a.gif"),
    ] {
        let outcome = folder.run(&format!("{TURNTABLE} {arguments}"));
        assert!(outcome.status == Some(status) && outcome.stderr.contains(cause), "{arguments}: {}", outcome.stderr);
    }
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn a_gif_walks_through_the_slides_and_eases_between_them() {
    let text =
        "value.grey = 0\nbackground = '[grey, grey, grey]'\nobject.a.shape = 'box'\n[[slide]]\n[[slide]]\nset.grey = 1";
    let folder = Folder::with(&[("show.toml", text)]);
    folder.ok("render show.toml --size 96x64 --backend cpu --fps 5 -o show.gif");
    let lasting = |(pixels, delay): (Pixels, u16)| std::iter::repeat_n(pixels[0][0], usize::from(delay / 20));
    let greys: Vec<_> = play_gif(&folder, "show.gif").into_iter().flat_map(lasting).collect();
    assert!(greys.len() == 30 && greys.is_sorted() && greys[14] < 4 && greys[20] > 250, "{greys:?}");
    assert!((60..200).contains(&greys[16]), "{greys:?}");
}
