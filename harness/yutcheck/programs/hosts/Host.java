package yutcheck.warm;

import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.*;

/**
 * A host, as records.HostTurn describes: {@code Host FOLDER MAIN STREAMS}.
 *
 * <p>FOLDER holds the program's classes, each in a file of its own name, as class_files.py has screened and
 * rewritten them. Each turn defines them in a new class loader, so static fields start fresh. STREAMS is
 * "direct" for a program that reaches its standard streams other than through System, and else "system".
 */
public final class Host {
    /** What a JVM holds beside its heap, rounded up. */
    private static final long RUNTIME_BYTES = 48L << 20;
    /** A heap that has grown past this is given back by ending the host. */
    private static final long LARGEST_HEAP = 256L << 20;
    /** How long threads get to unwind after System.exit, before the host is given up in their place. */
    private static final long UNWIND_NANOS = 50_000_000;

    private static final FileInputStream STDIN = new FileInputStream(FileDescriptor.in);
    private static final FileOutputStream STDOUT = new FileOutputStream(FileDescriptor.out);
    private static final FileOutputStream STDERR = new FileOutputStream(FileDescriptor.err);
    private static final Map<String, byte[]> CLASSES = new HashMap<>();

    private static String mainClass;
    private static boolean direct;
    private static Set<Thread> ownThreads;
    private static volatile HostTurn turn;

    public static void main(String[] words) throws Exception {
        for (File file : new File(words[0]).listFiles()) {
            CLASSES.put(file.getName(), Files.readAllBytes(file.toPath()));
        }
        mainClass = words[1];
        direct = words[2].equals("direct");
        ownThreads = threads();
        Thread.setDefaultUncaughtExceptionHandler(new UncaughtExceptionPrinter());
        BufferedReader requests = new BufferedReader(new FileReader("/dev/fd/3"));
        OutputStream replies = new FileOutputStream("/dev/fd/4");
        for (String request; (request = requests.readLine()) != null; ) {
            turn = new HostTurn(arguments(request));
            replies.write(turn.take().getBytes(StandardCharsets.US_ASCII));
        }
        Runtime.getRuntime().halt(0);
    }

    /** Stands in for System.exit. Its error runs finally blocks, but nothing that they print gets out. */
    public static void exit(int status) {
        turn.end(status);
        throw new Exit();
    }

    private static String[] arguments(String request) {
        String[] words = request.isEmpty() ? new String[0] : request.split(" ");
        for (int i = 0; i < words.length; i++) {
            byte[] bytes = new byte[words[i].length() / 2];
            for (int j = 0; j < bytes.length; j++) {
                bytes[j] = (byte) Integer.parseInt(words[i].substring(2 * j + 1, 2 * j + 3), 16);
            }
            words[i] = new String(bytes, StandardCharsets.UTF_8);
        }
        return words;
    }

    private static Set<Thread> threads() {
        ThreadGroup all = Thread.currentThread().getThreadGroup().getParent();
        for (int room = 32; ; room *= 2) {
            Thread[] found = new Thread[room];
            int count = all.enumerate(found);
            if (count < room) return new HashSet<>(Arrays.asList(found).subList(0, count));
        }
    }

    /** One run of the program. */
    private static final class HostTurn implements Runnable {
        private final String[] args;
        private volatile boolean over, refused, damaged;
        private volatile int status;
        private volatile long endedAt;

        HostTurn(String[] args) {
            this.args = args;
        }

        /** Run to the end, and return the reply. Elapsed time stands for CPU time, which is slow to read. */
        String take() throws Exception {
            System.setIn(new BufferedInputStream(new Input()));
            System.setOut(printer(STDOUT, "stdout.encoding"));
            System.setErr(printer(STDERR, "stderr.encoding"));
            long started = System.nanoTime();
            Thread main = new Thread(this, "main");
            main.setContextClassLoader(new Loader());
            main.start();
            boolean clean = awaitThreads(main);
            end(status);
            long heap = Runtime.getRuntime().totalMemory();
            clean &= !damaged && heap <= LARGEST_HEAP;
            clean &= FileDescriptor.in.valid() && FileDescriptor.out.valid() && FileDescriptor.err.valid();
            String note = refused ? "refused" : clean ? "done" : "spent";
            return status + " " + (endedAt - started) / 1e9 + " " + (heap + RUNTIME_BYTES) + " " + note + "\n";
        }

        /** Wait for each thread that is no daemon, as the JVM does. False if any thread is left. */
        private boolean awaitThreads(Thread next) throws InterruptedException {
            while (true) {
                while (next.isAlive()) {
                    if (over && System.nanoTime() - endedAt > UNWIND_NANOS) return false;
                    next.join(10);
                }
                Set<Thread> left = threads();
                left.removeAll(ownThreads);
                next = null;
                for (Thread thread : left) {
                    if (!thread.isDaemon()) next = thread;
                }
                if (next == null) return left.isEmpty();
            }
        }

        synchronized void end(int code) {
            if (over) return;
            status = code & 0xff;
            endedAt = System.nanoTime();
            over = true;
        }

        @Override
        public void run() {
            Thread thread = Thread.currentThread();
            try {
                Class<?> type = Class.forName(mainClass, false, thread.getContextClassLoader());
                Method main = type.getMethod("main", String[].class);
                refused = !Modifier.isStatic(main.getModifiers()) || main.getReturnType() != void.class;
                refused |= main.getDeclaringClass() != type;
                main.setAccessible(true);
                if (!refused) main.invoke(null, (Object) args);
            } catch (InvocationTargetException error) {
                die(thread, error.getCause());
            } catch (ReflectiveOperationException error) {
                refused = true;
            } catch (Throwable error) {
                die(thread, error);
            }
        }

        private void die(Thread thread, Throwable error) {
            synchronized (this) {
                if (over) return;
                status = 1;
            }
            thread.getUncaughtExceptionHandler().uncaughtException(thread, error);
        }

        /** Made as the JVM makes System.out, so that it holds back the same bytes if nobody flushes it. */
        private PrintStream printer(FileOutputStream stream, String property) throws IOException {
            String encoding = System.getProperty(property, Charset.defaultCharset().name());
            return new PrintStream(new BufferedOutputStream(new Output(stream), 128), true, encoding);
        }

        /** Closing it leaves the real stream open for the next turn, unless the program could tell. */
        private final class Output extends OutputStream {
            private final FileOutputStream stream;
            private boolean closed;

            Output(FileOutputStream stream) {
                this.stream = stream;
            }

            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int start, int length) throws IOException {
                if (closed) throw new IOException("Stream Closed");
                if (!over) stream.write(bytes, start, length);
            }

            @Override
            public void close() throws IOException {
                closed = true;
                if (direct) stream.close();
            }
        }

        private final class Input extends FilterInputStream {
            Input() {
                super(STDIN);
            }

            @Override
            public void close() throws IOException {
                if (direct) super.close();
            }
        }
    }

    /** Prints an uncaught exception as the JVM would. */
    private static final class UncaughtExceptionPrinter implements Thread.UncaughtExceptionHandler {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            // Either error can strike while a library class is being initialised, which breaks it for good.
            if (error instanceof OutOfMemoryError || error instanceof StackOverflowError) turn.damaged = true;
            if (turn.over) return;
            System.err.print("Exception in thread \"" + thread.getName() + "\" ");
            error.printStackTrace();
        }
    }

    private static final class Loader extends ClassLoader {
        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = CLASSES.get(name);
            if (bytes == null) return getParent().loadClass(name);
            Class<?> known = findLoadedClass(name);
            return known != null ? known : defineClass(name, bytes, 0, bytes.length);
        }
    }

    private static final class Exit extends Error {
        Exit() {
            super(null, null, false, false);
        }
    }
}
